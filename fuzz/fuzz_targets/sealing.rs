/// A replay file of the first line of `data` and the rest. No mutation would get past its
/// compression and its checksum by chance.
pub fn sealed(data: &[u8]) -> Vec<u8> {
    let (header, body) = data.split_at(data.split(|&byte| byte == b'\n').next().unwrap().len());
    let packed = miniz_oxide::deflate::compress_to_vec(body.get(1..).unwrap_or_default(), 0);
    let mut file = [b"motefield replay 1\n", header, b"\n", &packed].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

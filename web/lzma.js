// @ts-check
// Unpacks what `xz --format=lzma` writes, as it arrives. No browser has this built in, and it makes a
// program a sixth smaller than gzip does. The steps are those of the LZMA SDK's lzma-specification.txt.

/** The header, and the first bytes of the range coder. */
const HEADER_BYTES = 18;
/** No literal or match takes more input than this, */
const LONGEST_CODE = 32;
/** or gives more output than this. */
const LONGEST_MATCH = 273;

// Where each table of probabilities starts.
const IS_MATCH = 0;
const IS_REPEAT = IS_MATCH + 12 * 16;
const IS_NOT_LAST = IS_REPEAT + 12;
const IS_NOT_SECOND = IS_NOT_LAST + 12;
const IS_NOT_THIRD = IS_NOT_SECOND + 12;
const IS_LONG = IS_NOT_THIRD + 12;
const SLOT = IS_LONG + 12 * 16;
const NEAR_BITS = SLOT + 4 * 64;
const LOW_BITS = NEAR_BITS + 128;
const MATCH_LENGTH = LOW_BITS + 16;
const REPEAT_LENGTH = MATCH_LENGTH + 514;
const LITERAL = REPEAT_LENGTH + 514;

/** Reads bits by their probabilities. `range` and `code` are unsigned numbers kept as signed ones, which is faster. */
class RangeDecoder {
  /** @param {Uint8Array} input @param {number} tables */
  constructor(input, tables) {
    this.input = input;
    this.at = HEADER_BYTES;
    this.range = -1;
    this.code = (input[14] << 24) | (input[15] << 16) | (input[16] << 8) | input[17];
    this.odds = new Uint16Array(tables).fill(1024);
  }

  refill() {
    if (this.range >>> 24) return;
    this.range <<= 8;
    this.code = (this.code << 8) | this.input[this.at++];
  }

  /** @param {number} index */
  bit(index) {
    const odds = this.odds[index];
    const bound = Math.imul(this.range >>> 11, odds);
    const isSet = this.code >>> 0 >= bound >>> 0;
    this.odds[index] = isSet ? odds - (odds >> 5) : odds + ((2048 - odds) >> 5);
    this.range = isSet ? (this.range - bound) | 0 : bound;
    if (isSet) this.code = (this.code - bound) | 0;
    this.refill();
    return isSet ? 1 : 0;
  }

  /** Bits that are as likely 0 as 1. @param {number} count */
  plain(count) {
    let value = 0;
    while (count--) {
      this.range >>>= 1;
      const isSet = this.code >>> 0 >= this.range;
      if (isSet) this.code = (this.code - this.range) | 0;
      value = (value << 1) | (isSet ? 1 : 0);
      this.refill();
    }
    return value;
  }

  /** A number, highest bit first. @param {number} table @param {number} count */
  tree(table, count) {
    let node = 1;
    while (!(node >> count)) node = (node << 1) | this.bit(table + node);
    return node - (1 << count);
  }

  /** A number, lowest bit first. @param {number} table @param {number} count */
  reversed(table, count) {
    let value = 0;
    for (let index = 0, node = 1; index < count; index++) {
      node = (node << 1) | this.bit(table + node);
      value |= (node & 1) << index;
    }
    return value;
  }

  /** A byte that is likely to begin as `guess` does, unless that is -1. @param {number} table @param {number} guess */
  literal(table, guess) {
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const expected = (guess >> shift) & 1;
      node = (node << 1) | this.bit(table + node + (guess < 0 ? 0 : (1 + expected) << 8));
      if ((node & 1) !== expected) guess = -1;
    }
    return node & 255;
  }

  /** @param {number} table @param {number} phase */
  length(table, phase) {
    if (!this.bit(table)) return 2 + this.tree(table + 2 + 8 * phase, 3);
    if (!this.bit(table + 1)) return 10 + this.tree(table + 130 + 8 * phase, 3);
    return 18 + this.tree(table + 258, 8);
  }

  /** How far back a match is, or 0 at the end of the stream. @param {number} length */
  distance(length) {
    const slot = this.tree(SLOT + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot + 1;
    const count = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << count;
    if (slot < 14) return base + this.reversed(NEAR_BITS + base - slot, count) + 1;
    return (base + (this.plain(count - 4) << 4) + this.reversed(LOW_BITS, 4) + 1) | 0;
  }
}

class Unpacker {
  /** @param {Uint8Array} start */
  constructor(start) {
    if (start[0] >= 225) throw new Error("the program is damaged");
    this.contextBits = start[0] % 9;
    this.literalMask = (1 << Math.floor(start[0] / 9) % 5) - 1;
    this.phaseMask = (1 << Math.floor(start[0] / 45)) - 1;
    this.coder = new RangeDecoder(start, LITERAL + 768 * ((this.literalMask + 1) << this.contextBits));
    this.output = new Uint8Array(1 << 20);
    this.size = 0;
    this.state = 0;
    /** The last four distances, latest first. */
    this.distances = Int32Array.of(1, 1, 1, 1);
    this.hasEnded = false;
  }

  /** Goes on until `spare` bytes of input are left. @param {Uint8Array} more @param {number} spare */
  feed(more, spare) {
    const { coder } = this;
    [coder.input, coder.at] = [joined(coder.input.subarray(coder.at), more), 0];
    while (!this.hasEnded && coder.at <= coder.input.length - spare) {
      if (this.size + LONGEST_MATCH > this.output.length) this.output = joined(this.output, this.output);
      if (coder.bit(IS_MATCH + 16 * this.state + (this.size & this.phaseMask))) this.copy(this.match());
      else this.literal();
    }
  }

  literal() {
    const { output, size, state } = this;
    const context = ((size & this.literalMask) << this.contextBits) + ((size && output[size - 1]) >> (8 - this.contextBits));
    output[this.size++] = this.coder.literal(LITERAL + 768 * context, state < 7 ? -1 : output[size - this.distances[0]]);
    this.state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
  }

  /** Puts a match's distance first among the distances, and returns its length. */
  match() {
    const { coder, distances, state } = this;
    const phase = this.size & this.phaseMask;
    if (!coder.bit(IS_REPEAT + state)) {
      const length = coder.length(MATCH_LENGTH, phase);
      this.remember(coder.distance(length), 3);
      this.state = state < 7 ? 7 : 10;
      return length;
    }
    if (coder.bit(IS_NOT_LAST + state)) {
      const index = coder.bit(IS_NOT_SECOND + state) ? 2 + coder.bit(IS_NOT_THIRD + state) : 1;
      this.remember(distances[index], index);
    } else if (!coder.bit(IS_LONG + 16 * state + phase)) {
      this.state = state < 7 ? 9 : 11;
      return 1;
    }
    this.state = state < 7 ? 8 : 11;
    return coder.length(REPEAT_LENGTH, phase);
  }

  /** @param {number} distance @param {number} replaced */
  remember(distance, replaced) {
    for (let index = replaced; index > 0; index--) this.distances[index] = this.distances[index - 1];
    this.distances[0] = distance;
  }

  /** @param {number} length */
  copy(length) {
    const { output } = this;
    const distance = this.distances[0];
    if (distance >>> 0 > this.size) throw new Error("the program is damaged");
    this.hasEnded = distance === 0;
    for (; length > 0 && !this.hasEnded; length--, this.size++) output[this.size] = output[this.size - distance];
  }
}

/** @param {Uint8Array} first @param {Uint8Array} second */
function joined(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** @param {ReadableStream<Uint8Array>} packed @returns {Promise<Uint8Array>} */
export async function unpack(packed) {
  const reader = packed.getReader();
  let [start, unpacker] = [new Uint8Array(), /** @type {Unpacker | undefined} */ (undefined)];
  for (let chunk; (chunk = (await reader.read()).value); ) {
    if (unpacker) unpacker.feed(chunk, LONGEST_CODE);
    else if ((start = joined(start, chunk)).length >= HEADER_BYTES) unpacker = new Unpacker(start);
  }
  unpacker?.feed(new Uint8Array(), 0);
  if (!unpacker?.hasEnded) throw new Error("the program was cut short");
  return unpacker.output.subarray(0, unpacker.size);
}

#version 100
varying lowp vec4 light;

void main() {
    gl_FragColor = light;
}

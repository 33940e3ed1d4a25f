#version 100
uniform mat4 Projection;
attribute vec3 position;
attribute vec4 color0;
varying lowp vec4 light;

void main() {
    gl_Position = Projection * vec4(position, 1.0);
    light = color0 / 255.0;
}

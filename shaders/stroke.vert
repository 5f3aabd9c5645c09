// Passes on what src/render/strokes.cpp has already projected.

layout(location = 0) in vec4 clip;
layout(location = 1) in vec3 vertex_shape;
layout(location = 2) in vec4 vertex_color;

out vec3 shape;
out vec4 color;

void main() {
    gl_Position = clip;
#ifdef DOT
    gl_PointSize = 2.0 * vertex_shape.z;
#endif
    shape = vertex_shape;
    color = vertex_color;
}

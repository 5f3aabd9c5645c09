in vec3 shape;  // Pixels from the stroke's middle, and its radius; or where in the image.
in vec4 color;

uniform float opacity;
uniform sampler2D image;

out vec4 pixel;

void main() {
#if defined(IMAGE)
    pixel = texture(image, shape.xy);
#elif defined(DOT)
    // A lit ball.
    vec2 at = vec2(2, -2) * (gl_PointCoord - 0.5);
    float squared = dot(at, at);
    if (squared > 1.0 && shape.z > 1.5) discard;
    pixel = vec4(color.rgb * lighting(vec3(at, -sqrt(max(1.0 - squared, 0.0)))), 1);
#else
    float cover = clamp(shape.z + 0.5 - length(shape.xy), 0.0, 1.0);
    pixel = vec4(color.rgb, color.a * opacity * cover);
#endif
}

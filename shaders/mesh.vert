// Places a chunk's vertices; src/render/chunk.h gives the layout of its buffer.

#ifdef BY_TRIANGLE
// Every corner is fetched on its own, so that it knows its triangle and its place in it.
uniform usamplerBuffer words, longs, shorts;
uniform int low_start, coats_start, vertex_ids_start, triangle_ids_start, diagonals_start,
            indices_start;
#else
layout(location = 0) in uvec4 high_word;
layout(location = 1) in uvec4 low_word;
layout(location = 2) in uvec4 coat_word;
#endif

layout(location = 3) in mat3x4 to_view;
layout(location = 6) in mat3 normal_to_view;
layout(location = 9) in vec3 anchor_high;
layout(location = 10) in vec3 anchor_low;
layout(location = 11) in uvec2 firsts;  // The instance's first triangle, and first paint index.

uniform mat4 projection;
uniform vec4 section;
uniform vec4 base_color;
uniform mat3 uv_to_image;
uniform usamplerBuffer paint;
uniform sampler2D palette;

invariant gl_Position;
out vec3 position;
out vec3 normal;
out vec4 color;
out vec2 uv;
out vec2 image_point;
out vec3 weights;
out vec4 painted;
flat out vec3 side_strengths;
flat out vec3 id_color;

void main() {
#ifdef BY_TRIANGLE
    int slot = gl_VertexID / 3;
    int vertex = int(texelFetch(shorts, indices_start + gl_VertexID).r);
    uvec4 high_word = texelFetch(words, vertex);
    uvec4 low_word = texelFetch(words, low_start + vertex);
    uvec4 coat_word = texelFetch(words, coats_start + vertex);
    uint id_and_lead = texelFetch(longs, triangle_ids_start + slot).r;
    uint triangle = id_and_lead >> 2;
    int corner = (gl_VertexID + int(id_and_lead & 3u)) % 3;
    weights = vec3(equal(ivec3(corner), ivec3(0, 1, 2)));

    uint diagonals = diagonals_start > 0 ? texelFetch(shorts, diagonals_start + slot).r : 0u;
    side_strengths = 1.0 - 0.72 * vec3(uvec3(diagonals) >> uvec3(0, 1, 2) & 1u);
    id_color = vec3(uvec3(firsts.x + triangle + 1u) >> uvec3(16, 8, 0) & 255u) / 255.0;
#ifdef PAINT_VERTICES
    uint element = texelFetch(longs, vertex_ids_start + vertex).r;
#else
    uint element = triangle;
#endif
    painted = texelFetch(palette, ivec2(texelFetch(paint, int(firsts.y + element)).r, 0), 0);
    painted.rgb *= painted.a;
#endif

    // The high parts cancel exactly near the anchor, which lets the low parts count.
    vec3 offset = uintBitsToFloat(high_word.xyz) - anchor_high;
#ifdef LOW
    offset += uintBitsToFloat(low_word.xyz) - anchor_low;
#else
    offset -= anchor_low;
#endif
    position = vec4(offset, 1) * to_view;
    gl_Position = projection * vec4(position, 1);
#ifdef SECTION
    gl_ClipDistance[0] = -dot(section, vec4(position, 1));
#endif

    normal = normal_to_view * (vec3(high_word.www >> uvec3(0, 10, 20) & 1023u) / 511.0 - 1.0);
#ifdef COAT
    color = base_color * vec4(coat_word.zzzz >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    uv = uintBitsToFloat(coat_word.xy);
    image_point = (uv_to_image * vec3(uv, 1)).xy;
#endif
}

// Colours a mesh. variant_for() in src/render/variant.cpp chooses the switches.

in vec3 position;
in vec3 normal;
#ifdef COAT
in vec4 color;
in vec2 uv;
in vec2 image_point;
#endif
#ifdef BY_TRIANGLE
in vec3 weights;
in vec4 painted;
flat in vec3 side_strengths;
flat in vec3 id_color;
#endif

uniform vec4 base_color;
uniform sampler2D image;
uniform float alpha_cutoff;
uniform bool translucent;
uniform mat3 view_to_world;
uniform mat3 corner_colors;
uniform vec3 background;
uniform float back_tint;
uniform bool simplified;
uniform float dimming;  // Gives a stand-in the tone of a mesh whose edges are drawn.
uniform float line_scale;
uniform float scene_front, scene_depth;

out vec4 pixel;

#ifdef CHECKER
// Eight squares to a unit, filtered so that they fade to grey rather than shimmer. Red grows with
// u and green with v, which shows flips and seams.
vec3 checker() {
    vec2 p = uv * 8.0;
    vec2 width = fwidth(p) + 1e-6;
    vec2 wave = 2.0 * (abs(fract((p - 0.5 * width) / 2.0) - 0.5) -
                       abs(fract((p + 0.5 * width) / 2.0) - 0.5)) / width;
    vec2 square = (floor(fract(uv) * 8.0) + 0.5) / 8.0;
    return vec3(0.5 + 0.5 * square, 0.8) * (0.8 + 0.2 * clamp(wave.x * wave.y, -1.0, 1.0));
}
#endif

#ifdef EDGES
// How much of this pixel an edge covers. On triangles of a pixel or two it is a light, even tone.
float edge_cover() {
    vec3 dx = dFdx(weights);
    vec3 dy = dFdy(weights);
    vec3 heights = inversesqrt(dx * dx + dy * dy + 1e-20) / line_scale;
    vec3 cover = side_strengths * clamp((0.5 - abs(weights) * heights) * line_scale + 0.5, 0.0, 1.0);
    float size = max(heights.x, max(heights.y, heights.z));
    return mix(0.22, 0.85 * max(cover.x, max(cover.y, cover.z)), smoothstep(1.0, 7.0, size));
}
#endif

vec3 shaded(vec3 surface) {
    // Simplifying folds a few triangles over. Their normals tell them from true back faces.
    bool front = gl_FrontFacing || (simplified && normal.z < 0.3 * length(normal));
    float side = front ? 1.0 : -1.0;
#ifdef FLAT
    vec3 across = dFdx(position);
    vec3 n = normalize(cross(normalize(dFdy(position)), normalize(across)));
#else
    vec3 n = side * normal * inversesqrt(dot(normal, normal) + 1e-30);
#endif
    // A normal that points away is lit as its mirror image, never left black.
    vec3 facing = vec3(n.xy, -abs(n.z));
    float light = lighting(facing);
    float tint = front ? 0.0 : back_tint;

#if defined(PAINT)
    // These colours carry meaning, so light changes them only a little and tint not at all.
    vec4 given = clamp(painted, 0.0, 1.0);
    vec3 plain = mix(background, vec3(0.72) * light, 0.42);
    return plain * (1.0 - given.a) + given.rgb * (0.5 + 0.5 * light);
#elif defined(NORMALS)
    return 0.5 + 0.5 * side * (view_to_world * n);
#elif defined(BARYCENTRIC)
    return corner_colors * clamp(weights, 0.0, 1.0) * (0.5 + 0.5 * light);
#else
#if defined(CHECKER)
    surface = checker();
#elif !defined(MATERIAL)
    surface = vec3(0.55);
#endif
    surface = mix(surface, vec3(0.86, 0.42, 0.3), 0.7 * tint);
    // A soft highlight, and a little light that even a black surface gives back.
    float gloss = max(dot(facing, normalize(key_light + vec3(0, 0, -1))), 0.0);
    gloss *= gloss;
    gloss *= gloss;
    gloss *= gloss;
    gloss *= gloss;
    return (0.06 + 0.88 * surface) * light + 0.12 * gloss * gloss;
#endif
}

// Points and lines are lit if they have normals. Else, unless they have colours, they dim with depth.
float loose_light() {
    float size = length(normal);
    if (size > 1e-3) return lighting(vec3(normal.xy, -abs(normal.z)) / size);
#ifdef COAT
    return 1.0;
#else
    return 1.3 - 0.9 * clamp((position.z - scene_front) / (scene_depth + 1e-4), 0.0, 1.0);
#endif
}

void main() {
#ifdef COAT
    vec4 surface = clamp(color, 0.0, 1.0);
#else
    vec4 surface = base_color;
#endif
#ifdef IMAGE_COLOR
    surface.rgb *= texture(image, image_point).rgb;
#endif
#if defined(IMAGE_ALPHA) && defined(CUTOUT)
    surface.a *= textureLod(image, image_point, 0.0).a;  // As the picker samples it.
#elif defined(IMAGE_ALPHA)
    surface.a *= texture(image, image_point).a;
#endif

#if defined(TRIANGLE_ID)
    pixel = vec4(id_color, 1);
#elif defined(LOOSE)
    pixel = vec4(surface.rgb * loose_light(), 1);
#else
    pixel = vec4(shaded(surface.rgb) * dimming, 1);
#endif
#ifdef EDGES
    // Dark on a light surface and light on a dark one.
    bool dark = max(surface.r, max(surface.g, surface.b)) < 0.2;
    pixel.rgb = mix(pixel.rgb, dark ? vec3(0.6) : 0.12 * pixel.rgb, edge_cover());
#endif
#ifdef BLEND
    if (translucent) pixel.a = surface.a;
#endif
#if defined(CUTOUT) || defined(BLEND)
    if (surface.a < alpha_cutoff) discard;
#endif
}

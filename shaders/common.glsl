// Goes before every shader. Colours stay in sRGB throughout: its curve is nearly a power, so
// products of colours and light come out as they would in linear light, at no cost.

// View space is (right, up, depth). The lights travel with the camera, so shape reads from any side.
const vec3 key_light = vec3(-0.42, 0.58, -0.70);
const vec3 fill_light = vec3(0.74, -0.18, -0.65);

// How bright a matt surface with this unit normal is.
float lighting(vec3 normal) {
    return 0.3 + 0.06 * normal.y + 0.62 * max(dot(normal, key_light), 0.0) +
           0.24 * max(dot(normal, fill_light), 0.0);
}

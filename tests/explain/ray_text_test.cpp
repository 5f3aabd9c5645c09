#include "explain/ray_text.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "explain/case_export.h"
#include "explain/cases.h"
#include "explain/report.h"
#include "pick/pick_text.h"

namespace triscope {
namespace {

TEST(RayText, ReadsWhatOtherProgramsPrint) {
    const Ray expected{{0.5, -2, 30}, {0, 0.25, -1}};
    for (
        const char* text : {
            "0.5,-2,30,0,0.25,-1",
            "\xef\xbb\xbf  .5\t-2\t3e1\r\n+0 0.25 -1.\r\n",
            "(0.5, −2, 30) (0, 0.25, −1)",
            "0,5; -2; 30; 0; 0,25; -1",
            "Origin: (0,5, -2,0, 30,0), Dir: (0,0, 0,25, -1,0)",
            "Origin: (0.5, -2.0, 30.0), Dir: (0.0, 0.25, -1.0)",
            "Ray r(glm::vec3(0.5f, -2.f, 30.0f), glm::vec3(0.f, .25f, -1.f));",
            "Ray{glm::vec<3, float>(0.5, -2, 30), Vec<3>{0, 0.25, -1}}",
            "float o[3] = {0x1p-1, -0x1p+1, 0x1.ep+4}; float d[3] = {0, 0x1p-2f, -1};",
            "$12 = {orig = {e = {0.5, -2, 30}}, dir = {e = {0, 0.25, -1}}, tm = 0.7}",
            "{o = {{x = 0.5, r = 0.5, s = 0.5}, {y = -2, g = -2, t = -2}, {z = 30, b = 30, p = "
            "30}},"
            " d = {{x = 0, r = 0, s = 0}, {y = 0.25, g = 0.25, t = 0.25}, {z = -1, b = -1, p = "
            "-1}}}",
            "[ o: [ 0.5, -2, 30 ] d: [ 0, 0.25, -1 ] time: 0, medium: (nullptr) ]",
            "{org_x = 0.5, org_y = -2, org_z = 30, tnear = 0, dir_x = 0, dir_y = 0.25, dir_z = -1, "
            "time = 0, tfar = inf, mask = 4294967295, id = 0, flags = 0}",
            "ray 17: direction=<0, 0.25, -1> origin=<0.5, -2, 30>",
            "ox=0.5 dx=0 oy=-2 dy=0.25 oz=30 dz=-1",
            "from (0.5, -2, 30) to (0.5, -1.75, 29)",
            "(array([ 0.5, -2. , 30. ], dtype=float32), array([ 0.  ,  0.25, -1.  ], "
            "dtype=float32))",
            "<Vector (0.5000, -2.0000, 30.0000)> <Vector (0.0000, 0.2500, -1.0000)>",
            "Ray { origin: Vec3 { x: 0.5, y: -2.0, z: 30.0 }, direction: Vec3(0.0, 0.25_f32, -1.0) "
            "}",
            "rayOrigin = vec4(0.5, -2, 30, 1); rayDir = vec4(0, 0.25, -1, 0);",
            "ray.origin.x = 0.5; ray.origin.y = -2; ray.origin.z = 30; m_dir = {0, 0.25, -1}",
            R"({"origin": {"x": 0.5, "y": -2, "z": 30}, "direction": [0, 0.25, -1], "tmax": null, "n": 3})",
            "triscope pick d/1.obj --ray=0.5,-2,30,0,0.25,-1 --threads 2",
            "0.5 -2 30 + t * (0, 0.25, -1)",
        }) {
        SCOPED_TRACE(text);
        EXPECT_NO_THROW(EXPECT_EQ(parse_ray(text), expected));
    }
}

TEST(RayText, ReadsLimitsWhereTheyCanBeToldApart) {
    const Ray expected{{1, 2, 3}, {4, 5, 6}, 0.125, 9};
    for (const char* text :
         {"Ray({1, 2, 3}, {4, 5, 6}, 0.125, 9)", "{float3(1,2,3), 0.125, float3(4,5,6), 9}",
          "t_max=9 o=1 2 3 d=4 5 6 tMin: 0.125", "1,2,3,4,5,6 --tmin 0.125 --tmax=9"})
        EXPECT_EQ(parse_ray(text), expected) << text;
}

TEST(RayText, AFloatLiteralIsTheFloatThatTheProgramHad) {
    EXPECT_EQ(parse_ray("0.1f 0.1 0 0 0 1").origin, dvec3(0.1F, 0.1, 0));
}

TEST(RayText, ReadsBackAllThatWeWrite) {
    Random random(3);
    for (int i = 0; i < 50; ++i) {
        TestCase test = case_for(Reason::hit, every_kernel[i % 4]);
        test.ray = {1e20 * random.point(), 1e-9 * random.point(), i % 2 * -0.1,
                    i % 3 ? 7.7 : infinity, i % 5 == 0};
        for (const std::string& text :
             {case_command(test), report_json(report_triangle(test)), pick_json({test.ray})})
            ASSERT_EQ(parse_ray(text), test.ray) << text;
    }
}

TEST(RayText, RefusesWithTheCause) {
    for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {"", "found 0"},
             {"1 2 3 4 5", "found 5"},
             {"1 2 3 4 5 6 7 8", "label them"},
             {"origin 1 2 direction 0 0 1", "3 numbers for the origin, found 2"},
             {"o 1 2 3 d 0 0 1 o 4 5 6 d 0 1 0", "found 6"},
             {"oy=1 ox=2 oz=3 d=0 0 1", "order x, y, z"},
             {"1 2 3 0 0 0", "direction is zero"},
             {"1 2 nan 0 0 1", "not finite"},
             {"1 2 1e999 0 0 1", "1e999"},
             {"1 2 3 0 0 1 tmin 2 tmax 1", "tmin"},
             {std::string(100000, '1'), "too long"}})
        EXPECT_THAT([&text = text] { parse_ray(text); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(cause)))
            << text.substr(0, 40);
}

}  // namespace
}  // namespace triscope

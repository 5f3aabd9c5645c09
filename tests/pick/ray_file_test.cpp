#include "pick/ray_file.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "support/scratch_folder.h"

namespace triscope {
namespace {

const Buffer<RayRow> two_rays = {{0.25, -0.5, 1, 0, 0, -1}, {2, 3, 4, 1.5, 0, 0}};

Buffer<RayRow> rays_in(const std::string& bytes) {
    return open_rays(ScratchFolder().write("rays", bytes)).read_all();
}

void expect_refused(const std::string& bytes, const std::string& cause) {
    EXPECT_THAT([&] { rays_in(bytes); }, testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
}

template <class Scalar>
std::string npy_of(const std::string& dictionary, const std::vector<Scalar>& values) {
    return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(dictionary.size()) + '\0' +
           dictionary +
           std::string(reinterpret_cast<const char*>(values.data()),
                       values.size() * sizeof(Scalar));
}

TEST(RayFile, ReadsCsvAsPeopleSaveIt) {
    for (const char* text : {
             "0.25,-0.5,1,0,0,-1\n2,3,4,1.5,0,0\n",
             ",0,1,2,3,4,5\n0,0.25,-0.5,1,0,0,-1\n1,2,3,4,1.5,0,0\n",
             "0.25,−0.5,\u00a01,0,0,–1\n2,3,4,1.5,0,0\n",
             "2027-01-02\n0.25,-0.5,1,0,0,-1\n#9,9,9,1,1,1\n2,3,4,1.5,0,0\n",
             "\xef\xbb\xbfox,oy,oz,dx,dy,dz\r\n0.25,-0.5,1,0,0,-1\r\n\r\n2,3,4,1.5,0,0",
             "0.25, -.5, +1, 0, 0, -1E0,\r2, 3, 4, 1.5, 0, 0,\r,,,,,\r",
             "sep=;\nRays of 2 tests\na;b;c;d;e;f\n0,25;-0,5;1;0;0;-1\n2;3;4;1,5;0;0\n",
             "0,25\t-0,5\t1,0\t0,0\t0,0\t-1,0\n2\t3\t4\t1,5\t0\t0\n",
             "# ox oy oz dx dy dz\n  0.25 -0.5  1 0 0 -1 # first\n2 3 4 1.5 0 0\n",
             "\"0,25\",\"-0,5\",\"1\",0,0,-1\n2,3,4,\"1,5\",0,0\n",
             ",dir_x,dir_y,dir_z,Origin X,Origin Y,Origin "
             "Z,note\n0,0,0,-1,0.25,-0.5,1,a\n1,1.5,0,0,2,3,4,\n",
         })
        EXPECT_EQ(rays_in(text), two_rays) << text;
    EXPECT_TRUE(rays_in("ox,oy,oz,dx,dy,dz\n").empty());
}

TEST(RayFile, NamesTheLineThatIsWrong) {
    expect_refused("0,0,1,O,0,-1\n", "line 1: expected a number, found \"O\"");
    expect_refused("0,0,1,0,0\n", "line 1: expected 6 values, found 5");
    expect_refused("a,b,c,d,e,f,g\n0,0,0,1,0,0,-1\n", "line 2: expected 6 values, found 7");
    expect_refused("0,0,1,0,0,-1\r\n\r\n0,nan,1,0,0,-1", "line 3: the ray's origin");
    expect_refused("0,0,1,0,0,-1\n#DIV/0!,0,1,0,0,-1\n",
                   "line 2: expected a number, found \"#DIV/0!");
    expect_refused("#N/A,0,1,0,0,-1\n0,0,1,0,0,-1\n", "line 1: expected a number");
    expect_refused("a,b,c,d,e,f\nNA,NA,NA,NA,NA,NA\n0,0,1,0,0,-1\n", "line 2: expected a number");
    expect_refused("0.f,0.f,1.f,0.f,0.f,-1.f\n0,0,1,0,0,-1\n", "line 1: expected a number");
    expect_refused("0,1,2,3,4,5\n0,0,1,0,0,-1\n", "a header or a ray");
    expect_refused("just words\n", "no line holds");
    expect_refused(",dir_x,dir_y,dir_z,Origin X,oy\n0,0,0,-1,0,0\n", "no column for oz");
    expect_refused("ox,oy,oz,dx,dx,dz\n0,0,1,0,0,-1\n", "more than one column for dx");
    EXPECT_EQ(rays_in("x,y,z,x,y,z\n0,0,1,0,0,-1\n"), rays_in("ox,oy,oz,a,b,c\n0,0,1,0,0,-1\n"));
    std::string many;
    for (int i = 0; i < 50000; ++i) many += "0,0,1,0,0,-1\r\n";
    EXPECT_EQ(rays_in(many).size(), 50000);
    expect_refused(many + "0,0,1,0,0,0\r\n" + many, "line 50001: the ray's direction is zero");
}

TEST(RayFile, ReadsNumPyArraysInEitherOrder) {
    EXPECT_EQ(
        rays_in(npy_of<double>("{'descr': '<f8', 'fortran_order': False, 'shape': (2, 6), }\n",
                               {0.25, -0.5, 1, 0, 0, -1, 2, 3, 4, 1.5, 0, 0})),
        two_rays);
    EXPECT_EQ(rays_in(npy_of<float>("{'descr': '<f4', 'fortran_order': True, 'shape': (2, 6), }\n",
                                    {0.25, 2, -0.5, 3, 1, 4, 0, 1.5, 0, 0, -1, 0})),
              two_rays);
    EXPECT_EQ(
        rays_in(npy_of<uint32_t>("{'descr': '>f4', 'fortran_order': False, 'shape': (1, 6), }\n",
                                 {0, 0, 0, 0, 0, 0x803f}))
            .at(0)[5],
        1);
}

TEST(RayFile, RefusesOtherArrays) {
    const auto array = [](const std::string& type, const std::string& shape) {
        return npy_of("{'descr': '" + type + "', 'fortran_order': False, 'shape': " + shape + "}",
                      std::vector<double>(6));
    };
    expect_refused(array("<i8", "(1, 6)"), "float32 or float64");
    expect_refused(array("<f8", "(2, 3)"), "shape (N, 6)");
    expect_refused(array("<f8", "(9999999999999999, 6)"), "truncated");
    expect_refused(array("<f8", "(1, 6)"), "row 0");
    expect_refused(array("<f8", "(1, 6)").substr(0, 20), "ends inside");
}

}  // namespace
}  // namespace triscope

#include "cgal_peer.h"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Polygon_mesh_processing/orient_polygon_soup.h>
#include <CGAL/Polygon_mesh_processing/polygon_soup_to_polygon_mesh.h>
#include <CGAL/Polygon_mesh_processing/self_intersections.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/Surface_mesh/IO/PLY.h>

#include <fstream>
#include <stdexcept>

namespace triscope {
namespace {

using Point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_3;
using Surface = CGAL::Surface_mesh<Point>;

std::vector<TrianglePair> pairs_of(const Surface& surface) {
    std::vector<std::pair<Surface::Face_index, Surface::Face_index>> found;
    CGAL::Polygon_mesh_processing::self_intersections<CGAL::Parallel_tag>(
        surface, std::back_inserter(found));
    std::vector<TrianglePair> pairs;
    pairs.reserve(found.size());
    for (const auto& [a, b] : found) pairs.push_back({std::min(a, b), std::max(a, b)});
    return pairs;
}

}  // namespace

std::string cgal_version() { return CGAL_VERSION_STR; }

size_t cgal_read_and_intersect(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    Surface surface;
    if (!CGAL::IO::read_PLY(file, surface) || !CGAL::is_triangle_mesh(surface))
        throw std::runtime_error("CGAL cannot read " + path + " as a triangle mesh");
    return pairs_of(surface).size();
}

std::vector<TrianglePair> cgal_intersections(const std::vector<std::array<double, 3>>& positions,
                                             std::vector<std::array<size_t, 3>>& ids) {
    std::vector<Point> points;
    points.reserve(positions.size());
    for (const auto& [x, y, z] : positions) points.emplace_back(x, y, z);
    CGAL::Polygon_mesh_processing::orient_polygon_soup(points, ids);
    Surface surface;
    CGAL::Polygon_mesh_processing::polygon_soup_to_polygon_mesh(points, ids, surface);
    return pairs_of(surface);
}

}  // namespace triscope

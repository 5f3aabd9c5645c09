// Sixteen rays in one tree, a SIMD lane each, and the beam that holds them all. The beam is the
// interval arithmetic of Boulos, Wald and Shirley, "Geometric and Arithmetic Culling Methods for
// Entire Ray Packets" (2006). Highway includes this file once for each target.

#if defined(TRISCOPE_BEAM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TRISCOPE_BEAM_INL_H
#undef TRISCOPE_BEAM_INL_H
#else
#define TRISCOPE_BEAM_INL_H
#endif

#include "bvh/query.h"
#include "bvh/rows.h"
#include "bvh/stack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

constexpr size_t packet_size = 16;

template <class Number>
using Row = std::array<Number, packet_size>;

/// The rays of a packet, in the world.
struct RayRows {
    Rows<double, packet_size> origins, directions;
    Row<double> tmin, limits;  ///< `limits` are those of the rays' searches.
};

/// A set of its rays is a bit for each.
class Beam {
public:
    uint32_t members;  ///< The rays that come near the tree.
    Slabs slabs;       ///< Around them all.
    float reach;       ///< The longest of theirs; negative if there is none.

    /// Takes the rays `chosen` to a site. False if they cannot travel as one: they must agree on
    /// their long axis, and on which way they go along every axis.
    HWY_INLINE bool aim(const RayRows& rays, const Site& site, uint32_t chosen) {
        const auto moved = [&](const dvec3& from, const dvec3& along) {
            return line_in(*site.placed, from, along);
        };
        const auto unmoved = [](const dvec3& from, const dvec3& along) {
            return ShapeLine{from, along};
        };
        const bool placed = site.is_moved() ? approach(rays, site.tree->frame, chosen, moved)
                                            : approach(rays, site.tree->frame, chosen, unmoved);
        trim(rays);
        return placed && (reach < 0 || gather());
    }

    /// Ends each ray at its limit.
    HWY_INLINE void trim(const RayRows& rays) {
        side_by_side<packet_size>([&](size_t i) TRISCOPE_INLINE {
            reaches_[i] = reach_past(rays.limits[i] * rates_[i] - starts_[i], thicknesses_[i]);
        });
        reach = most(reaches_);
    }

    /// The members that meet a child's box.
    HWY_INLINE uint32_t meeting(Child child) const {
        const float* planes = child.parent->planes[0].data() + child.lane();
        const uint32_t met = each_vector([&](size_t i) TRISCOPE_INLINE {
            const auto at = [&](int row, const Row<float>& rates,
                                const Row<float>& offsets) TRISCOPE_INLINE {
                return hn::MulAdd(hn::Set(d, planes[row]), load(rates, i), load(offsets, i));
            };
            const auto enters = [&](int axis) TRISCOPE_INLINE {
                return at(slabs.near_row[axis], near_rates_[axis], near_offsets_[axis]);
            };
            const auto leaves = [&](int axis) TRISCOPE_INLINE {
                return at(slabs.far_row[axis], far_rates_[axis], far_offsets_[axis]);
            };
            hn::Vec<Floats> entry;
            return bits_of(d, slabs_overlap(d, enters, leaves, load(reaches_, i), entry));
        });
        return met & members;
    }

    /// Calls `visit(lane, rays)` for each triangle of a leaf that some rays of `met` may hit.
    template <class Visit>
    HWY_INLINE void find_doubts(const Tree& tree, NodeRef leaf, uint32_t met,
                                const Visit& visit) const {
        std::array<uint16_t, leaf_width> rays_of{};
        uint32_t lanes = 0;
        // The SIMD lanes hold triangles or rays, whichever takes clearly fewer tests.
        const size_t tests_by_ray = std::popcount(met);
        const size_t tests_by_triangle = leaf.count() * (packet_size / hn::Lanes(d));
        if (5 * tests_by_ray < 4 * tests_by_triangle) {
            for_each_bit(met, [&](int i) TRISCOPE_INLINE {
                const uint16_t own = triangles_in_doubt_of(i, tree, leaf), bit = 1U << i;
                lanes |= own;
                for (int lane = 0; lane < leaf_width; ++lane)
                    rays_of[lane] |= (own & lane_bits<uint16_t, leaf_width>[lane]) != 0 ? bit : 0;
            });
        } else {
            for (uint32_t lane = 0; lane < leaf.count(); ++lane) {
                rays_of[lane] = met & rays_in_doubt_of(tree.rows(leaf) + lane, leaf.count());
                lanes |= uint32_t{rays_of[lane] != 0} << lane;
            }
        }
        for_each_bit(lanes, [&](int lane) TRISCOPE_INLINE { visit(lane, rays_of[lane]); });
    }

private:
    using Floats = hn::CappedTag<float, packet_size>;
    static constexpr Floats d{};

    HWY_INLINE static hn::Vec<Floats> load(const Row<float>& row, size_t i) {
        return hn::Load(d, &row[i]);
    }

    /// Joins the bits that `test(i)` gives for the vector of rays from each `i`.
    template <class Test>
    HWY_INLINE static uint32_t each_vector(const Test& test) {
        uint32_t bits = 0;
#pragma GCC unroll 2
        for (size_t i = 0; i < packet_size; i += hn::Lanes(d)) bits |= test(i) << i;
        return bits;
    }

    HWY_INLINE static uint32_t positive(const Row<float>& row) {
        return each_vector([&](size_t i) TRISCOPE_INLINE {
            return bits_of(d, hn::Gt(load(row, i), hn::Zero(d)));
        });
    }

    /// The greatest of the members' values in a row, each times `sign`.
    HWY_INLINE float most(const Row<float>& row, int sign = 1) const {
        const auto part = [&](size_t i) TRISCOPE_INLINE {
            return hn::IfThenElse(hn::Gt(load(is_member_, i), hn::Zero(d)),
                                  sign > 0 ? load(row, i) : hn::Neg(load(row, i)), hn::Set(d, -64));
        };
        auto greatest = part(0);
#pragma GCC unroll 2
        for (size_t i = hn::Lanes(d); i < packet_size; i += hn::Lanes(d))
            greatest = greater(greatest, part(i));
        return hn::GetLane(hn::MaxOfLanes(d, greatest));
    }

    HWY_INLINE LocalBox around(const Rows<float, packet_size>& rows) const {
        return {-Float4{most(rows[0], -1), most(rows[1], -1), most(rows[2], -1), 0},
                Float4{most(rows[0]), most(rows[1]), most(rows[2]), 0}};
    }

    /// False if doubles cannot place one of the rays.
    template <class ToShape>
    HWY_INLINE bool approach(const RayRows& rays, const LocalFrame frame, uint32_t chosen,
                             const ToShape& to_shape) {
        alignas(64) Row<float> placed, near;
        side_by_side<packet_size>([&](size_t i) TRISCOPE_INLINE {
            const Approach ray(frame, to_shape(rays.origins.get(i), rays.directions.get(i)),
                               rays.tmin[i]);
            origins_.set(i, ray.origin);
            directions_.set(i, ray.direction);
            thicknesses_[i] = thickness_of(ray.pad, static_cast<float>(max_norm(ray.origin)));
            rates_[i] = ray.rate;
            starts_[i] = ray.start;
            placed[i] = ray.placed ? 1 : 0;
            near[i] = ray.comes_near() ? 1 : 0;
        });
        const uint32_t bits = members = chosen & positive(near);
        side_by_side<packet_size>([&](size_t i) TRISCOPE_INLINE {
            is_member_[i] = (bits & lane_bits<uint32_t, packet_size>[i]) != 0 ? 1 : 0;
        });
        return (chosen & ~positive(placed)) == 0;
    }

    HWY_INLINE bool gather() {
        const LocalBox directions = around(directions_);
        slabs = Slabs(around(origins_), directions, most(thicknesses_));
        for (int axis = 0; axis < 3; ++axis)
            side_by_side<packet_size>([&](size_t i) TRISCOPE_INLINE {
                const float origin = origins_[axis][i], direction = directions_[axis][i];
                const Slab<float> own(origin, origin, direction, direction, thicknesses_[i]);
                near_rates_[axis][i] = own.near_rate;
                near_offsets_[axis][i] = own.near_offset;
                far_rates_[axis][i] = own.far_rate;
                far_offsets_[axis][i] = own.far_offset;
            });
        const Int4 parting = (directions.min < 0) & (directions.max >= 0);
        const Int4 is_long = (directions.min == 1) | (directions.max == -1);
        long_axis_ = is_long[0] ? 0 : (is_long[1] ? 1 : 2);
        return (parting[0] | parting[1] | parting[2]) == 0 && is_long[long_axis_] != 0;
    }

    HWY_INLINE uint32_t triangles_in_doubt_of(int ray, const Tree& tree, NodeRef leaf) const {
        const auto origin = [&](size_t axis) { return origins_[axis][ray]; };
        const auto direction = [&](size_t axis) { return directions_[axis][ray]; };
        return triangles_in_doubt(tree, leaf, long_axis_, origin, direction, thicknesses_[ray],
                                  reaches_[ray]);
    }

    /// The rays that may hit a triangle whose coordinates lie `stride` apart.
    HWY_INLINE uint32_t rays_in_doubt_of(const float* triangle, size_t stride) const {
        const size_t* axes = axes_ending_in(long_axis_);
        const auto corner = [&](int i, int k) TRISCOPE_INLINE {
            return hn::Set(d, triangle[axes[k] * stride + i * (3 * stride)]);
        };
        return each_vector([&](size_t i) TRISCOPE_INLINE {
            const auto from = [&](int k) TRISCOPE_INLINE { return load(origins_[axes[k]], i); };
            const auto along = [&](int k) TRISCOPE_INLINE { return load(directions_[axes[k]], i); };
            return may_hit(d, corner, from, along, load(thicknesses_, i), load(reaches_, i));
        });
    }

    uint32_t long_axis_;
    Rows<float, packet_size> origins_, directions_;
    Rows<float, packet_size> near_rates_, near_offsets_, far_rates_, far_offsets_;
    alignas(64) Row<float> thicknesses_, reaches_, is_member_;
    Row<double> rates_, starts_;
};

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

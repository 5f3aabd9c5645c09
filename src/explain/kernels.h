#pragma once

#include "geometry/moller_trumbore.h"

// The ray-triangle tests that other programs use, to set beside the exact one. None of them picks.

namespace triscope {

enum class KernelKind : uint8_t { exact, textbook_float, textbook_double, woop };

/// As `--kernel` takes them.
constexpr std::array<std::string_view, 4> kernel_names = {"exact", "float", "double", "woop"};
constexpr std::array<std::string_view, 4> kernel_titles = {"Exact", "Textbook float",
                                                           "Textbook double", "Woop watertight"};

constexpr std::string_view name(KernelKind k) { return kernel_names[static_cast<size_t>(k)]; }
constexpr std::string_view title(KernelKind k) { return kernel_titles[static_cast<size_t>(k)]; }

/// Throws Error if `name` is not one of `kernel_names`.
KernelKind kernel_named(std::string_view name);

struct Kernel {
    KernelKind kind = KernelKind::exact;
    double epsilon = 0;  ///< The textbook kernels reject |det| < epsilon.

    bool is_exact() const { return kind == KernelKind::exact; }
    bool has_epsilon() const {
        return kind == KernelKind::textbook_float || kind == KernelKind::textbook_double;
    }
    /// Whether it first rounds the ray and the corners to float.
    bool in_float() const { return kind == KernelKind::textbook_float || kind == KernelKind::woop; }
    bool operator==(const Kernel&) const = default;
};

/// Throws Error unless `epsilon` is finite and not negative.
double checked_epsilon(double epsilon);

/// One ray, one triangle and one kernel: all that an explanation depends on.
struct TestCase {
    Ray ray;
    Triangle triangle{};
    bool mirrored = false;
    Kernel kernel;

    bool operator==(const TestCase&) const = default;
};

/// The chosen kernel's working. The ray must be valid and the corners finite.
Trace trace(const TestCase& test);

/// Why the chosen kernel's test ends.
Reason classify(const TestCase& test);

/// Which world axes to call x, y and z so that a ray runs mostly along z, and windings are kept.
glm::ivec3 ray_axes(const dvec3& direction);

/// What Woop's test computes in place of E1, E2, P, T and Q.
struct WoopWorking {
    glm::ivec3 axes{0};  ///< Which world axes become x, y and z.
    dvec3 shear{0};
    Triangle corners{};       ///< Where the ray runs from the origin along z, and z is t.
    dvec3 edge_functions{0};  ///< Twice the signed areas opposite V0, V1 and V2.
    bool used_double = false;
};

WoopWorking woop_working(const Ray& ray, const Triangle& triangle);

}  // namespace triscope

#include "viewer/check/measure.h"

#include <fmt/core.h>

#include "base/text.h"

namespace triscope {

std::vector<PinMeasure> measure_pins(std::span<const HitRecord> pins) {
    std::vector<PinMeasure> measures(pins.size());
    for (size_t i = 1; i < pins.size(); ++i) {
        const dvec3 step = pins[i].point - pins[i - 1].point;
        measures[i].step = step;
        measures[i].normal_angle =
            glm::degrees(angle_between(pins[i - 1].geometric_normal, pins[i].geometric_normal));
        const dvec3 onwards = i + 1 < pins.size() ? pins[i + 1].point - pins[i].point : dvec3(0);
        if (step != dvec3(0) && onwards != dvec3(0))
            measures[i].angle = glm::degrees(angle_between(-step, onwards));
    }
    return measures;
}

std::string pins_csv(std::span<const HitRecord> pins) {
    const auto cell = [](const auto& value) { return value ? fmt::format("{}", *value) : ""; };
    const std::vector<PinMeasure> measures = measure_pins(pins);
    std::string text =
        "pin,x,y,z,instance,mesh,face,triangle,line,u,v,nx,ny,nz,distance,angle,normal_angle\n";
    for (size_t i = 0; i < pins.size(); ++i) {
        const HitRecord& pin = pins[i];
        const auto& [step, angle, normal_angle] = measures[i];
        text +=
            fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{}\n", i + 1,
                        exact_text(pin.point, ","), pin.instance, pin.mesh, pin.face, pin.triangle,
                        cell(pin.line), pin.u, pin.v, exact_text(pin.geometric_normal, ","),
                        cell(step ? std::optional(magnitude(*step)) : std::nullopt), cell(angle),
                        cell(normal_angle));
    }
    return text;
}

void mark_measures(Overlay& overlay, std::span<const HitRecord> pins) {
    const std::vector<PinMeasure> measures = measure_pins(pins);
    const Rgba color = overlay.palette().pin;
    for (size_t i = 1; i < pins.size(); ++i) {
        const dvec3 &from = pins[i - 1].point, &to = pins[i].point;
        overlay.line(from, to, {.color = color, .halo = true});
        overlay.label(glm::mix(from, to, 0.5), fmt::format("{:.6g}", magnitude(to - from)),
                      overlay.palette().text);
        if (const auto angle = measures[i].angle)
            overlay.label(to, fmt::format("{:.2f}°", *angle), overlay.palette().text);
    }
}

}  // namespace triscope

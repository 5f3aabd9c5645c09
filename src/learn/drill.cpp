// Practice questions are written as lesson text, so they are checked and marked as any lesson is.

#include <fmt/core.h>

#include <random>

#include "base/text.h"
#include "learn/lesson.h"

namespace triscope::learn {
namespace {

/// The standard's distributions differ between libraries; its engines do not.
class Dice {
public:
    Dice(uint32_t seed, size_t number) : engine_((uint64_t{seed} << 32) + number) {}

    int from(int least, int most) {
        return least + static_cast<int>(engine_() % (most - least + 1));
    }

    template <class T>
    T one_of(std::initializer_list<T> values) {
        return values.begin()[engine_() % values.size()];
    }

private:
    std::mt19937_64 engine_;
};

/// Tenths, all of them above zero.
dvec3 inside_weights(Dice& dice) {
    const int u = dice.from(1, 7);
    const int v = dice.from(1, 9 - u);
    return dvec3(10 - u - v, u, v) / 10.0;
}

/// Weights that fail the u or v test for `reason`, by enough to be seen; else weights inside.
dvec3 weights_for(Reason reason, Dice& dice) {
    const int past = dice.from(2, 3);
    const int along = dice.from(4, 8);
    const auto tenths = [](int u, int v) { return dvec3(10 - u - v, u, v) / 10.0; };
    switch (reason) {
        case Reason::u_below_0: return tenths(-past, along);
        case Reason::u_above_1: return tenths(10 + past, along - 6);
        case Reason::v_below_0: return tenths(along, -past);
        case Reason::sum_above_1: return tenths(along, 10 + past - along);
        default: return inside_weights(dice);
    }
}

/// A figure with numbers fit for mental arithmetic, whose ray ends for `reason`.
std::string figure_lines(Reason reason, Dice& dice) {
    const dvec3 v0{dice.from(-2, 2), dice.from(-2, 2), 0};
    const dvec3 e1{dice.one_of({4, 5}), 0, 0};
    const dvec3 e2{dice.from(-1, 3), dice.one_of({4, 5}), 0};
    const dvec3 weights = weights_for(reason, dice);
    dvec3 direction{dice.from(-1, 1), dice.from(-1, 0), -1};
    double t = dice.from(2, 3);
    if (reason == Reason::before_tmin) t = -t;
    if (reason == Reason::before_tmin || reason == Reason::backface) direction.z = 1;

    const dvec3 origin =
        glm::round(10.0 * (v0 + weights[1] * e1 + weights[2] * e2 - t * direction)) / 10.0;
    if (reason == Reason::parallel) direction = {dice.one_of({-2, 2}), direction.y, 0};
    return fmt::format(
        "corners: ({}) ({}) ({})\norigin: {}\ndirection: {}\ntmax: {}\ncull: {}\ncheck: reason = "
        "{}\n",
        exact_text(v0), exact_text(v0 + e1), exact_text(v0 + e2), exact_text(origin),
        exact_text(direction), reason == Reason::beyond_tmax ? t - 0.5 : infinity,
        reason == Reason::backface, name(reason));
}

constexpr std::string_view verdict_question = R"(
show: ray, point, edges, limits
text: Look at the figure, and at the ray's numbers.
ask: Which test rejects this ray, if any?
answer: verdict
reveal: weights, wash, verdict
why: )";

std::string_view verdict_why(Reason reason) {
    switch (reason) {
        case Reason::parallel:
            return "D has no z, so the ray never crosses the plane, and det = 0.";
        case Reason::backface:
            return "The ray comes from below, so det = {det}, and culling is on.";
        case Reason::u_below_0: return "P is beyond the edge V2V0, backwards along E1: u = {u}.";
        case Reason::u_above_1:
            return "P is further along E1 than V1 is, outside the strip: u = {u}.";
        case Reason::v_below_0: return "P is in the strip, but beyond the edge V0V1: v = {v}.";
        case Reason::sum_above_1:
            return "P is in the strip, but beyond the edge V1V2: u + v = {sum}.";
        case Reason::before_tmin:
            return "P is inside the triangle, but behind the origin: t = {t}.";
        case Reason::beyond_tmax:
            return "P is inside the triangle, but t = {t} is past tmax = {tmax}.";
        default: return "The weights {weights} are all positive, and t = {t} is within the limits.";
    }
}

constexpr std::array<std::string_view, 6> number_questions = {
    R"(
show: ray
text: O = {origin} and D = {direction}. The triangle lies in the plane z = 0.
ask: At which t does the ray hit it?
answer: t
hint: Solve for the t at which z is 0.
reveal: point, ticks
why: O + {t}·D = {point}.)",
    R"(
show: edges
text: V0 = {v0}, E1 = {e1} and E2 = {e2}.
ask: Where is the point with u = {u} and v = {v}?
answer: point
hint: P = V0 + u·E1 + v·E2.
reveal: point, arrows
why: V0 + {u}·E1 + {v}·E2 = {point}.)",
    R"(
show: point, lines
text: The lines are a tenth apart, and each weight is 1 at its own corner.
ask: What are the weights (w, u, v) of P?
answer: weights
hint: Count the lines between P and the edge opposite each corner.
reveal: areas, weights
why: The pieces opposite V0, V1 and V2 are {weights} of the whole.)",
    R"(
show: ray, edges
text: D = {direction}, E1 = {e1} and E2 = {e2}.
ask: What is det?
answer: det
hint: det = E1 · (D × E2).
reveal: working
working: det
why: P = D × E2 = {p}, and E1 · P = {det}.)",
    R"(
show: ray, edges
text: T = {tvec}, D = {direction}, E2 = {e2} and det = {det}.
ask: What is u?
answer: u
hint: u = T · (D × E2) / det.
reveal: point, working
working: u
why: P = D × E2 = {p}, so u = {det_u} / {det} = {u}.)",
    R"(
show: ray, edges
text: T = {tvec}, D = {direction}, E1 = {e1} and det = {det}.
ask: What is v?
answer: v
hint: v = D · (T × E1) / det.
reveal: point, working
working: v
why: Q = T × E1 = {q}, so v = {det_v} / {det} = {v}.)"};

/// The point starts outside, so the goal is never met already.
std::string drag_question(Dice& dice) {
    const dvec3 weights = inside_weights(dice);
    return figure_lines(Reason::hit, dice) + fmt::format(R"(
weights: 0.65, -0.15, 0.5
show: point, lines
text: The lines are a tenth apart, and each weight is 1 at its own corner.
ask: Drag P to w = {0}, u = {1}, v = {2}.
goal: weights = {0}, {1}, {2}
solution: weights {0}, {1}, {2}
reveal: areas, weights
why: P = {{point}}.)",
                                                         weights[0], weights[1], weights[2]);
}

/// The kinds come round in turn, well mixed, so that none comes in a long run.
std::string question_lines(size_t turn, Dice& dice) {
    const size_t kind = turn % 12 * 5 % 12;
    if (kind < number_questions.size())
        return figure_lines(Reason::hit, dice).append(number_questions[kind]);
    if (kind < 8) return drag_question(dice);
    using enum Reason;
    const Reason reason = dice.one_of({parallel, backface, u_below_0, u_above_1, v_below_0,
                                       sum_above_1, before_tmin, beyond_tmax, hit, hit});
    return figure_lines(reason, dice).append(verdict_question).append(verdict_why(reason));
}

}  // namespace

Lesson drill_lesson(uint32_t seed, size_t number) {
    Dice dice(seed, number);
    return parse_lesson(fmt::format("triscope-lesson: 1\ntitle: Practice\nstep: Question {}\n{}",
                                    number + 1, question_lines(seed + number, dice)),
                        "drill");
}

}  // namespace triscope::learn

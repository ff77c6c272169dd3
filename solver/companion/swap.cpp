#include "solver/companion/tasks.hpp"

namespace racetrack::companion {

std::pair<std::int64_t, std::int64_t> swapped(Words& input, SwapMethod method, const Trace& trace) {
    // In 64 bits, a + b could overflow.
    Wide a = input.number("a");
    Wide b = input.number("b");
    const auto show = [&](std::string_view action) { trace.step(action, {{"a", a}, {"b", b}}); };
    show("read a, b");

    if (method == SwapMethod::arithmetic) {
        a += b;
        show("a = a + b");
        b = a - b;
        show("b = a - b");
        a -= b;
        show("a = a - b");
    } else {
        const Wide t = a;
        trace.step("t = a", {{"a", a}, {"b", b}, {"t", t}});
        a = b;
        show("a = b");
        b = t;
        show("b = t");
    }
    return {static_cast<std::int64_t>(a), static_cast<std::int64_t>(b)};
}

}  // namespace racetrack::companion

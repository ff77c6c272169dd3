// The tasks that loop over a series of numbers.
#include <functional>

#include "solver/companion/tasks.hpp"

namespace racetrack::companion {
namespace {

/// One run through n numbers, of which i have been read.
struct Series {
    Words& input;
    Loop loop;
    const Trace& trace;
    Wide n = 0;
    Wide i = 0;

    void read_count(std::int64_t least) {
        n = input.number("the count", least);
        trace.step("read n", {{"n", n}});
    }

    Wide read_number() {
        ++i;
        return input.number("number " + in_decimal(i) + " of " + in_decimal(n));
    }

    template <class Use>
    void for_each_remaining(Use use) {
        const auto has_more = [&](std::string_view question) {
            return trace.test(question, i < n, {{"i", i}, {"n", n}});
        };
        const auto body = [&] {
            const Wide x = read_number();
            trace.step("  read x; i = i + 1", {{"x", x}, {"i", i}});
            use(x);
        };
        if (loop == Loop::pre) {
            while (has_more("i < n")) body();
        } else if (has_more("guard: i < n")) {  // Without it, the body would run at least once.
            do {
                body();
            } while (has_more("i < n"));
        }
    }

    Wide total() {
        Wide sum = 0;
        trace.step("sum = 0; i = 0", {{"sum", sum}, {"i", i}});
        for_each_remaining([&](Wide x) {
            sum += x;
            trace.step("  sum = sum + x", {{"sum", sum}});
        });
        return sum;
    }

    template <class Beats>
    Wide best_by(std::string_view question, Beats beats) {
        // To begin with 0 would be wrong: it may beat every number.
        Wide best = read_number();
        trace.step("read best; i = 1", {{"best", best}, {"i", i}});
        for_each_remaining([&](Wide x) {
            if (trace.test(question, beats(x, best), {{"x", x}, {"best", best}})) {
                best = x;
                trace.step("    best = x", {{"best", best}});
            }
        });
        return best;
    }

    Wide largest() { return best_by("  x > best", std::greater()); }
    Wide smallest() { return best_by("  x < best", std::less()); }
};

}  // namespace

Wide maximum(Words& input, Loop loop, const Trace& trace) {
    Series series{input, loop, trace};
    series.read_count(1);
    return series.largest();
}

Wide minimum(Words& input, Loop loop, const Trace& trace) {
    Series series{input, loop, trace};
    series.read_count(1);
    return series.smallest();
}

Wide sum(Words& input, Loop loop, const Trace& trace) {
    Series series{input, loop, trace};
    series.read_count(0);
    return series.total();
}

Wide sum_or_minimum(Words& input, Loop loop, const Trace& trace) {
    Series series{input, loop, trace};
    series.read_count(Words::smallest);
    if (series.n == 0) input.reject("a positive count for a sum, or a negative one for a minimum");
    if (trace.test("n > 0", series.n > 0, {{"n", series.n}})) return series.total();
    series.n = -series.n;
    trace.step("n = -n", {{"n", series.n}});
    return series.smallest();
}

}  // namespace racetrack::companion

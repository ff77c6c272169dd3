#include "solver/companion/tasks.hpp"

namespace racetrack::companion {
namespace {

constexpr int most_eggs = 99;

std::string eggs_left(const std::string& player, std::int64_t eggs) {
    return "Player " + player + " has " + std::to_string(eggs) + " eggs left.";
}

}  // namespace

std::string egg_battle(Words& input, Loop loop, const Trace& trace) {
    std::int64_t one = input.number("player one's eggs", 1, most_eggs);
    std::int64_t two = input.number("player two's eggs", 1, most_eggs);
    bool has_ended = false;
    trace.step("read one, two", {{"one", one}, {"two", two}});

    const auto goes_on = [&] {
        return trace.test("both have eggs, no End", one > 0 && two > 0 && !has_ended,
                          {{"one", one}, {"two", two}});
    };
    const auto play_round = [&] {
        const std::string& word = input.next();
        if (word == "one") {
            --two;
            trace.step("  read \"one\": two = two - 1", {{"two", two}});
        } else if (word == "two") {
            --one;
            trace.step("  read \"two\": one = one - 1", {{"one", one}});
        } else if (word == "End") {  // "of battle" may never come, so it is not waited for.
            has_ended = true;
            trace.step("  read \"End\"", {});
        } else {
            input.reject(R"("one", "two" or "End of battle")");
        }
    };
    if (loop == Loop::pre) {
        while (goes_on()) play_round();
    } else {
        do {  // Both begin with eggs, so this loop needs no guard.
            play_round();
        } while (goes_on());
    }

    if (one == 0) return "Player one is out of eggs. " + eggs_left("two", two);
    if (two == 0) return "Player two is out of eggs. " + eggs_left("one", one);
    return eggs_left("one", one) + '\n' + eggs_left("two", two);
}

}  // namespace racetrack::companion

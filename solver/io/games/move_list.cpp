// ZHAW move lists: one acceleration a line, by name, and no start.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cassert>

#include "solver/io/games/game_file.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

/// In reading order.
constexpr std::array<std::string_view, 9> move_names{
    "UP_LEFT", "UP", "UP_RIGHT", "LEFT", "NONE", "RIGHT", "DOWN_LEFT", "DOWN", "DOWN_RIGHT"};

/// Letter case and what joins the two words are free.
std::optional<Vec> acceleration_named(std::string_view name) {
    const auto letters = [](std::string_view words) { return letters_of(words, "_- \t\",;"); };
    const auto index = static_cast<int>(
        std::ranges::find(move_names, letters(name.substr(0, 80)), letters) - move_names.begin());
    if (index == std::ssize(move_names)) return std::nullopt;
    return Vec{index % 3 - 1, index / 3 - 1};
}

/// Removes lines up to the next that says something, and returns it without its comment.
std::string_view take_entry(std::string_view& rest) {
    while (!rest.empty()) {
        const std::string_view line = take_line(rest);
        const std::string_view entry = trim(line.substr(0, line.find('#')));
        if (!entry.empty()) return entry;
    }
    return {};
}

}  // namespace

bool looks_like_move_list(const Text& text) {
    // The second entry counts too, so that a typo in the first is reported as one.
    std::string_view rest = text.all();
    const std::string_view first = take_entry(rest);
    return acceleration_named(first) || acceleration_named(take_entry(rest));
}

TypedGame read_move_list(const Text& text, std::optional<Vec> start) {
    std::vector<Vec> nodes{start.value_or(Vec{})};
    Vec velocity;
    std::string_view rest = text.all();
    for (auto entry = take_entry(rest); !entry.empty(); entry = take_entry(rest)) {
        const auto acceleration = acceleration_named(entry);
        if (!acceleration) {
            text.fail("bad-game",
                      fmt::format("{} is no move; a line holds one of {}. A title or a comment "
                                  "begins with #",
                                  in_quotes(entry), fmt::join(move_names, ", ")),
                      text.place_of(entry));
        }
        if (nodes.size() > limits::game_moves) {
            text.fail("too-large", too_many_moves(), text.place_of(entry));
        }
        velocity = velocity + *acceleration;
        nodes.push_back(nodes.back() + velocity);
        if (king_length(nodes.back() - nodes.front()) > 2 * limits::coordinate + limits::speed) {
            text.fail("bad-game", "by this move the list leads beyond any track",
                      text.place_of(entry));
        }
    }
    return {.game = {{std::move(nodes)}}, .lacks_start = !start};
}

std::string write_move_list(std::span<const Vec> nodes) {
    std::string list;
    Vec velocity;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const Vec acceleration = nodes[i] - nodes[i - 1] - velocity;
        assert(king_length(acceleration) <= 1);
        list += move_names[(acceleration.y + 1) * 3 + acceleration.x + 1];
        list += '\n';
        velocity = velocity + acceleration;
    }
    return list;
}

}  // namespace racetrack

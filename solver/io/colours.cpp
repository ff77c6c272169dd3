#include "solver/io/colours.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "solver/track/option.hpp"
#include "solver/track/strings.hpp"

namespace racetrack {
namespace {

struct Named {
    std::string_view name;
    Rgb colour;
};

constexpr std::array<Named, 14> named_colours{{{"black", {0, 0, 0}},
                                               {"white", {255, 255, 255}},
                                               {"grey", {128, 128, 128}},
                                               {"red", {255, 0, 0}},
                                               {"orange", {255, 140, 0}},
                                               {"yellow", {255, 255, 0}},
                                               {"green", {0, 160, 0}},
                                               {"lime", {0, 255, 0}},
                                               {"cyan", {0, 255, 255}},
                                               {"blue", {0, 0, 255}},
                                               {"purple", {128, 0, 160}},
                                               {"magenta", {255, 0, 255}},
                                               {"pink", {255, 150, 190}},
                                               {"brown", {130, 75, 30}}}};

}  // namespace

std::vector<std::string> colour_names() {
    return names_of(named_colours);
}

std::optional<Rgb> find_colour(std::string_view text) {
    const std::string word = lower_case(text.substr(text.starts_with('#') ? 1 : 0));
    for (const auto& [name, colour] : named_colours) {
        if (name == (word == "gray" ? "grey" : word)) return colour;
    }

    std::uint32_t digits = 0;
    const char* const end = word.data() + word.size();
    if (word.size() != 6 || std::from_chars(word.data(), end, digits, 16).ptr != end)
        return std::nullopt;
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(digits >> shift); };
    return Rgb{channel(16), channel(8), channel(0)};
}

std::string name_of(Rgb colour) {
    for (const Named& entry : named_colours) {
        if (std::ranges::equal(colour, entry.colour,
                               [](int a, int b) { return std::abs(a - b) <= 30; })) {
            return std::string(entry.name);
        }
    }
    return fmt::format("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]);
}

}  // namespace racetrack

// Random circuits.
#include "solver/engine/internal.hpp"
#include "solver/io/load.hpp"

namespace racetrack {
namespace {

/// "40x56", or "40" for a square.
std::optional<Vec> to_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX,");
    const auto side = types::whole(1, GenerateOptions::longest_side).parse;
    const auto across = side(text.substr(0, cross));
    const auto down = side(text.substr(cross + 1));
    if (!across || !down) return std::nullopt;
    return Vec{static_cast<int>(*across), static_cast<int>(*down)};
}

}  // namespace

void GenerateRequest::declare(Options& options) {
    using Limits = GenerateOptions;
    const Type<Vec> size{
        {"WxH", fmt::format("squares across and down, such as 40x56 and at most {} each",
                            Limits::longest_side)},
        to_size,
        [](Vec sides) { return fmt::format("{}x{}", sides.x, sides.y); }};
    options
        .add("seed", wanted.seed, types::seed(),
             "A whole number from 0. The same seed gives the same circuit")
        .is_required = true;
    options.add("size", wanted.size, size, "The paper, in squares; the default is a sheet of A4");
    options.add("width", wanted.width,
                types::whole(Limits::least_width, Limits::most_width, "SQUARES"), "Of the road");
    options.add("twistiness", wanted.twistiness, types::whole(0, Limits::most_twistiness),
                "From 0, a plain ring, to 10");
}

Circuit Engine::run(const GenerateRequest& request, const Control& control) const {
    const GenerateOptions& wanted = request.wanted;
    SearchContext context = control.context();
    const Generated made = generate(wanted, context);
    const auto reading_of = [&](const Layout& layout) {
        auto reading = std::make_shared<Reading>(Source{make_draft(layout)});
        reading->conditions =
            fmt::format("{} by {} squares · road {} wide · twistiness {}", wanted.size.x,
                        wanted.size.y, wanted.width, wanted.twistiness);
        return reading;
    };
    return {reading_of(made.outline), reading_of(made.grid)};
}

}  // namespace racetrack

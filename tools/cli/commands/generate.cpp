#include "solver/check/generator/generate.hpp"

#include <fmt/core.h>

#include <limits>

#include "solver/draw/track_picture.hpp"
#include "solver/io/formats/grid.hpp"
#include "solver/io/formats/outline.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/cli/track_output.hpp"
#include "tools/cli/values.hpp"

namespace racetrack::cli {
namespace {

/// "40x56", or "40" for a square.
Vec parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX,");
    const auto side = [](std::string_view number) {
        return static_cast<int>(parse_whole(number, 1, GenerateOptions::longest_side));
    };
    try {
        return {side(text.substr(0, cross)),
                side(cross == std::string_view::npos ? text : text.substr(cross + 1))};
    } catch (const UsageError&) {
        throw UsageError(
            fmt::format("expected squares across and down, such as 40x56 and at most "
                        "{} each, not {}",
                        GenerateOptions::longest_side, in_quotes(text)));
    }
}

struct Generate {
    GenerateOptions wanted;
    SearchLimits limits;
    TrackOutput output;
    DrawOption picture;

    void declare(Options& options) {
        const auto within = [](std::int64_t least, std::int64_t most) {
            return [=](std::string_view text) { return parse_whole(text, least, most); };
        };
        options
            .value("--seed", "N", "A whole number from 0. The same seed gives the same circuit",
                   wanted.seed, parse_seed)
            .required = true;
        output.declare(options);
        options.value("--size", "WxH", "The paper, in squares (default 40x56, a sheet of A4)",
                      wanted.size, parse_size);
        options.value("--width", "SQUARES", "Of the road (default 4)", wanted.width,
                      within(GenerateOptions::least_width, GenerateOptions::most_width));
        options.value("--twistiness", "N", "From 0, a plain ring, to 10 (default 5)",
                      wanted.twistiness, within(0, GenerateOptions::most_twistiness));
        picture.declare(options, "the circuit");
        declare_search_options(options, limits);
    }

    Generated circuit() const {
        Search search(limits);
        try {
            return generate(wanted, search.context());
        } catch (const std::invalid_argument& fault) {
            throw UsageError(fault.what());
        }
    }

    draw::Scene scene_of(const Track& track, const draw::Medium& medium) const {
        draw::Sheet sheet(draw::extent(track), medium);
        draw::draw_track(sheet, track, &track.road);
        return std::move(sheet).finish(
            track.name, fmt::format("{} by {} squares · road {} wide · twistiness {}",
                                    wanted.size.x, wanted.size.y, wanted.width, wanted.twistiness));
    }

    std::string bytes_of(const Generated& made, std::string_view type) const {
        if (type == "track") return write_grid(made.grid, output.path());
        if (type == "json") return write_outline(made.outline, output.path());
        return picture.render(scene_of(made.outline, picture.medium(type)), type);
    }

    Exit run(Console& console) const {
        const std::string type = output.type();
        output.check(console, {});
        picture.check({}, output.path(), type);

        const Generated made = circuit();
        log::end_progress();
        if (picture.wanted())
            picture.write(scene_of(type == "track" ? made.grid : made.outline, picture.medium()));
        output.write(console, bytes_of(made, type),
                     json::Value::object({{"name", made.outline.name}, {"seed", wanted.seed}}));
        return Exit::done;
    }
};

}  // namespace

Command generate_command() {
    return make_command<Generate>(
        "generate", "Make a random circuit that passes check",
        {"racetrack generate --seed 7 -o circuit.json",
         "racetrack generate --seed 7 --size 90x60 --width 5 --twistiness 8 -o circuit.svg"});
}

}  // namespace racetrack::cli

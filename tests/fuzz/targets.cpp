#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <stdexcept>

#include "solver/companion/tasks.hpp"
#include "solver/engine/bench/comparison.hpp"
#include "solver/engine/grade/answer.hpp"
#include "solver/io/expectations.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/io/games/game_file.hpp"
#include "solver/io/load.hpp"
#include "solver/io/png_track.hpp"
#include "solver/io/scenarios.hpp"
#include "solver/io/stamp.hpp"
#include "solver/io/xml/formats.hpp"
#include "solver/track/limits.hpp"
#include "solver/vision/image/image.hpp"

namespace racetrack::fuzz {
namespace {

const std::string file = "input";

void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(std::string("broken promise: ") + promise);
}

void check_findings(const std::vector<Finding>& findings) {
    for (const Finding& finding : findings) {
        require(!finding.code.empty() && !finding.message.empty(), "a finding says something");
        const auto& place = finding.source;
        const bool is_advice =
            place && place->line == 0 && place->column == 0 && !place->shown.empty();
        require(!place || place->line >= 1 || is_advice, "lines count from 1");
        const auto is_safe = [](unsigned char byte) { return byte >= ' ' || byte == '\n'; };
        require(std::ranges::all_of(describe(finding, file), is_safe),
                "a finding is safe to print");
    }
}

/// For the parsers that refuse by throwing.
template <class Read>
Target refusing(std::string name, Read read) {
    return {std::move(name), [read](std::string_view bytes) {
                try {
                    read(bytes);
                    return true;
                } catch (const InputError& refusal) {
                    require(!refusal.findings().empty(), "a refusal has a reason");
                    check_findings(refusal.findings());
                    return false;
                }
            }};
}

void check_round_trip(const Draft& draft) {
    const Layout& layout = draft.layout;
    std::string written;
    try {
        written = write_native(layout);
    } catch (const InputError&) {
        require(draft.format != "grid" && layout.grid() != nullptr,
                "a native track can be written");
        return;
    }
    const Draft again = parse_draft(written, file);
    require(!again.has_errors(), "a written track can be read");
    // A single column may gain one of wall, which the fingerprint does not see.
    const bool is_column = layout.grid() != nullptr && layout.grid()->width() == 1;
    require((is_column || again.layout.shape == layout.shape) &&
                again.layout.rules == layout.rules &&
                fingerprint(again.layout) == fingerprint(layout) &&
                std::ranges::is_permutation(again.layout.starts, layout.starts),
            "a written track is the same track");
}

Draft checked_draft(std::string_view bytes, const LoadOptions& options) {
    Draft draft = parse_draft(std::string(bytes), file, options, xml_formats);
    check_findings(draft.findings);
    if (draft.has_errors()) return draft;
    require(draft.readable && draft.road, "a sound track has a road");
    const auto is_on_road = [&](Vec node) { return draft.road->nodes.contains(node); };
    require(!draft.layout.starts.empty() && std::ranges::all_of(draft.layout.starts, is_on_road),
            "a sound track starts on its road");
    check_round_trip(draft);
    return draft;
}

void check_offered_legends(const Draft& draft, std::string_view bytes, LoadOptions options) {
    for (const Finding& finding : draft.findings) {
        for (const Cure& cure : finding.cures) {
            if (cure.option != "legend" || cure.value.empty()) continue;
            options.legend = cure.value;
            const Draft again = checked_draft(bytes, options);
            require(std::ranges::count(again.findings, "bad-legend", &Finding::code) == 0,
                    "an offered legend can be read");
        }
    }
}

/// Without a format, it is detected. A first line may give a legend, as a flag.
Target track(const std::optional<std::string>& format) {
    return {format.value_or("detection"), [format](std::string_view bytes) {
                LoadOptions options{.format = format};
                if (format == "movingai")
                    options = {.format = format, .start = Vec{0, 0}, .goal = Vec{2, 1}};
                if (take_prefix(bytes, "--legend ")) options.legend = take_line(bytes);
                const Draft draft = checked_draft(bytes, options);
                check_offered_legends(draft, bytes, options);
                return !draft.has_errors();
            }};
}

void saved_game(std::string_view bytes) {
    const SavedGame saved = read_saved_game(Text(std::string(bytes), file));
    require(std::get<SavedGame>(parse_game(write_saved_game(saved), file)) == saved,
            "a written game is the same game");
}

void check_cars(const Game& game) {
    require(!game.cars.empty() && game.cars.size() <= 8, "a game has one to eight cars");
    require(std::ranges::none_of(game.cars, &std::vector<Vec>::empty), "each car has a start");
}

/// With a start the list may hold steps, and without one it may hold several cars.
void typed_game(std::string_view bytes) {
    const auto start = bytes.size() % 2 == 0 ? std::optional(Vec{1, 1}) : std::nullopt;
    const GameFile game = parse_game(bytes, file, start);
    check_cars(std::visit([](const auto& kind) { return kind.game; }, game));
}

void move_list(std::string_view bytes) {
    const Game game = read_move_list(Text(std::string(bytes), file), Vec{}).game;
    check_cars(game);
    if (game.cars[0].size() == 1) return;
    const GameFile again = parse_game(write_move_list(game.cars[0]), file, Vec{});
    require(std::get<TypedGame>(again).game == game, "a written list is the same list");
}

void picture(std::string_view bytes) {
    const Image image = decode_image(bytes, file);
    require(is_picture(bytes), "what decodes is known as a picture");
    require(image.width > 0 && image.height > 0 &&
                image.rgb.size() == std::size_t{3} * image.width * image.height,
            "a picture has three bytes a pixel");
}

/// A fuzzer would never get past the checksums, so what is no such PNG is put into one as a track.
bool png_track(std::string_view bytes) {
    if (const auto text = track_in_png(bytes)) return !checked_draft(*text, {}).has_errors();
    const Draft draft = parse_draft(std::string(bytes), file);
    if (draft.has_errors()) return false;
    const std::string blank("\x89PNG\r\n\x1a\n\0\0\0\0IEND\xae\x42\x60\x82", 20);
    require(track_in_png(with_track(blank, draft.layout)).value_or("") ==
                native_text_within(limits::file_bytes, draft.layout),
            "a PNG gives back its track");
    return true;
}

void expectations(std::string_view bytes) {
    const Expectations table(bytes, file);
    require(table.of("oval.track").value_or(0) >= 0, "no optimum is negative");
}

void bench_rows(std::string_view bytes) {
    const Engine engine;
    bench::Request request;
    const bench::Comparison rows = bench::join(engine, request, {{file, std::string(bytes)}});
    require(as_report(rows, {}).find("<script") == std::string::npos, "no cell becomes markup");
}

void scenarios(std::string_view bytes) {
    const bool is_recognised = looks_like_scenarios(bytes);
    const Text text(std::string(bytes), file);
    const ChosenScenario scenario = choose_scenario(text, 1);
    require(scenario.map.find('/') == std::string_view::npos, "a map lies beside its scenarios");
    if (!is_recognised) text.fail("no-scenario", "not recognised");
}

/// The numbers that a stamp holds, as text: a fuzzer would never get past its checksum.
bool stamp(std::string_view bytes) {
    // As modules, they must only do no harm.
    read_stamp([&](Vec module) {
        const auto bit = std::size_t{256} * module.y + module.x;
        return bit / 8 < bytes.size() && (bytes[bit / 8] >> bit % 8 & 1) != 0;
    });
    std::istringstream words{std::string(bytes)};
    const auto read = stamp_of({std::istream_iterator<std::int64_t>(words), {}});
    if (!read) return false;
    measure_walls(read->layout);
    check_findings(make_draft(read->layout, file).findings);
    return true;
}

bool agent_answer(std::string_view bytes) {
    const std::optional<Vec> answer = grade::read_answer(bytes);
    if (!answer) return false;
    require(king_length(*answer) < 1 << 30, "an answer can be added to a car's node and velocity");
    require(grade::read_answer(to_string(*answer)) == answer, "a written answer is the same");
    return true;
}

bool exercises(std::string_view bytes) {
    using namespace companion;
    bool is_accepted = false;
    const auto compare = [&](auto task, auto one_way, auto other_way) {
        const auto answer = [&](auto way) {
            std::istringstream stream{std::string(bytes)};
            Words words(stream);
            std::optional<decltype(task(words, way, {}))> result;
            try {
                result = task(words, way, {});
                is_accepted = true;
            } catch (const BadInput& refusal) {
                require(refusal.line >= 1, "lines count from 1");
            }
            return result;
        };
        require(answer(one_way) == answer(other_way), "both ways give one answer");
    };
    compare(egg_battle, Loop::pre, Loop::post);
    compare(swapped, SwapMethod::temporary, SwapMethod::arithmetic);
    for (const auto task : {maximum, minimum, sum, sum_or_minimum}) {
        compare(task, Loop::pre, Loop::post);
    }
    return is_accepted;
}

}  // namespace

std::vector<Target> targets() {
    std::vector<Target> all{track(std::nullopt),
                            refusing("saved-game", saved_game),
                            refusing("typed-game", typed_game),
                            refusing("move-list", move_list),
                            refusing("picture", picture),
                            refusing("expectations", expectations),
                            refusing("bench-rows", bench_rows),
                            refusing("scenarios", scenarios),
                            {"game-track", track(std::nullopt).accepts},
                            {"png-track", png_track},
                            {"stamp", stamp},
                            {"agent-answer", agent_answer},
                            {"companion", exercises}};
    for (const std::string_view format : format_names()) all.push_back(track(std::string(format)));
    return all;
}

}  // namespace racetrack::fuzz

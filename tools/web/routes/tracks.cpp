#include <fmt/core.h>

#include <array>

#include "solver/check/generator/generate.hpp"
#include "solver/draw/cairo/render.hpp"
#include "solver/draw/overlays.hpp"
#include "solver/draw/svg.hpp"
#include "solver/draw/track_picture.hpp"
#include "solver/io/convert.hpp"
#include "solver/io/formats/grid.hpp"
#include "solver/io/formats/outline.hpp"
#include "solver/race/computer_player.hpp"
#include "tools/json/check.hpp"
#include "tools/json/results.hpp"
#include "tools/web/embedded.hpp"
#include "tools/web/guards.hpp"
#include "tools/web/routes/routes.hpp"
#include "tools/web/routes/shapes.hpp"

namespace racetrack::web {
namespace {

using json::Value;

HttpResponse opened(const Source& source) {
    const Draft& draft = source.draft;
    require_fit(draft);
    return reply(Value::object({{"status", "ok"}, {"readable", draft.readable}})
                     .merge(json::about(draft.layout, draft.format, draft.findings))
                     .set("cell_size", draft.cell_size)
                     .set("track", draft.readable ? editable(draft) : Value())
                     .merge(worked_out(draft))
                     .set("photo", source.underlay ? of_underlay(*source.underlay) : Value()));
}

std::string as_file(Draft draft, bool as_grid) {
    const auto write = as_grid ? write_grid : write_outline;
    // A track with errors can be saved, to be mended later, but not converted.
    if (as_grid == (draft.layout.grid() != nullptr)) return write(draft.layout, draft.file);
    const Track track = make_track(std::move(draft));
    return write((as_grid ? to_grid : to_outline)(track, "track").track, "track");
}

Path optimal_line(const Draft& draft, const Job& job) {
    const Track track = make_track(draft);
    const Solution solution = solve(Referee(track), *job.context());
    if (solution.limit) throw LimitReached(*solution.limit);
    return solution.path;
}

draw::Scene scene_of(const Draft& draft, const Path& line, const draw::Medium& medium) {
    const Layout& layout = draft.layout;
    draw::Sheet sheet(draw::extent(layout, line), medium);
    draw::draw_track(sheet, layout, draft.road ? &*draft.road : nullptr);
    std::string caption = "rules: " + to_string(layout.rules);
    if (!line.empty()) {
        draw::draw_line(sheet, line,
                        {.last_move_dashed = !draft.road->nodes.contains(line.back().at)});
        caption = fmt::format("optimum: {} · {}", line.size() - 1, caption);
    }
    return std::move(sheet).finish(layout.name.empty() ? "Track" : layout.name, caption);
}

const draw::Paper& paper_of(const Question& question) {
    std::array<std::string_view, draw::papers.size()> names;
    std::ranges::transform(draw::papers, names.begin(), &draw::Paper::name);
    return draw::papers[question.has("paper") ? question.choice("paper", names) : 0];
}

}  // namespace

HttpResponse about() {
    const auto of_rule = [](const racetrack::Option& rule) {
        return Value::object({{"name", rule.name},
                              {"meaning", rule.help},
                              {"values", rule.domain.words},
                              {"default", rule.get()}});
    };
    return reply(Value::object(
        {{"status", "ok"},
         {"tracks",
          Value::array(bundled_tracks(), [](const EmbeddedFile& file) { return file.name; })},
         {"levels", Value::array(level_names, [](std::string_view name) { return name; })},
         {"rules", Value::array(rule_options().all(), of_rule)},
         {"most_bytes", std::uint64_t{most_body_bytes}}}));
}

HttpResponse open_track(const Call& call) {
    Fields flags = call.request.query;
    flags.erase("job");
    flags.erase("serial");
    return opened(parse_source(call.request.body, "track", call.read_options(flags)));
}

HttpResponse generate_track(const Call& call) {
    using Options = GenerateOptions;
    const Question question(call.request.body, {"seed", "columns", "rows", "width", "twistiness"});
    Options options{.seed = question.seed()};
    const auto read = [&](int& option, std::string_view key, int least, int most) {
        option = static_cast<int>(question.whole_or(option, key, least, most));
    };
    read(options.size.x, "columns", 1, Options::longest_side);
    read(options.size.y, "rows", 1, Options::longest_side);
    read(options.width, "width", Options::least_width, Options::most_width);
    read(options.twistiness, "twistiness", 0, Options::most_twistiness);
    try {
        return opened({make_draft(generate(options, *call.job.context()).outline)});
    } catch (const std::invalid_argument& fault) {
        throw Refusal(fault.what(), 422);
    }
}

HttpResponse check_track(const Call& call) {
    const Question question(call.request.body, {"track", "cars"});
    // The two-car proof would hold up the answer to every stroke.
    CheckOptions options{.duel_bytes = 0};
    options.cars =
        static_cast<int>(question.whole_or(options.cars, "cars", 1, CheckOptions::most_cars));
    const Draft draft = question.draft();
    return reply(
        json::of(draft, check(draft, options, *call.job.context())).merge(worked_out(draft)));
}

HttpResponse export_track(const Call& call) {
    constexpr std::array<std::string_view, 5> types{"track", "json", "svg", "png", "pdf"};
    const Question question(call.request.body, {"track", "type", "paper", "lap"});
    const std::string_view type = types[question.choice("type", types)];
    const draw::Paper& paper = paper_of(question);
    Draft draft = question.draft();
    if (!draft.readable) throw InputError(draft.file, draft.findings);
    const auto file = [&](std::string bytes) {
        return HttpResponse{200, type_of(type), std::move(bytes)};
    };
    if (type == "track" || type == "json") {
        // As plain text, so that a file is never taken for an answer of the API.
        return {200, type_of("track"), as_file(std::move(draft), type == "track")};
    }
    const Path line = question.flag("lap") ? optimal_line(draft, call.job) : Path{};
    if (type == "pdf") return file(draw::to_pdf(scene_of(draft, line, {paper}), paper));
    return file((type == "svg" ? draw::to_svg : draw::to_png)(scene_of(draft, line, {})));
}

}  // namespace racetrack::web

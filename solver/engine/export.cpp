// Tracks as files and pictures, and random circuits.
#include "solver/draw/output.hpp"
#include "solver/engine/internal.hpp"
#include "solver/io/convert.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/io/load.hpp"
#include "solver/io/png_track.hpp"

namespace racetrack {
namespace {

draw::Scene track_scene(const Reading& reading, const draw::Medium& medium) {
    const Draft& draft = reading.draft;
    draw::Sheet sheet = sheet_of(draft.layout, draft.road ? &*draft.road : nullptr, {}, medium);
    const auto error = std::ranges::find(draft.findings, Severity::error, &Finding::severity);
    if (!medium.underlay || error == draft.findings.end()) {
        return std::move(sheet).finish(reading.title, reading.conditions);
    }
    draw::draw_findings(sheet, draft.findings);
    return std::move(sheet).finish(reading.title, "not read: " + error->message);
}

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

draw::Sheet sheet_of(const Layout& layout, const Road* road, const Path& line,
                     const draw::Medium& medium) {
    draw::Sheet sheet(draw::extent(layout, line), medium);
    draw::draw_track(sheet, layout, road);
    return sheet;
}

draw::Scene captioned(draw::Sheet sheet, const Origin& origin, const std::string& caption) {
    return std::move(sheet).finish(origin.title, caption + " · " + origin.conditions);
}

draw::Scene scene_of(const Reading& reading, const PrintedOn& paper) {
    return track_scene(reading, {paper, reading.underlay});
}

void PictureFormat::declare(Options& options) {
    options.add("paper", paper, types::choice(names_of(draw::papers), "SIZE"),
                "For a PDF; squares are 5 mm on the default and else a quarter of an inch");
    options.add("paper-square", square, types::between(4, 15, "MM"),
                "For a PDF, another side of a square, in millimetres");
}

PrintedOn PictureFormat::printed_on() const {
    if (type != "pdf") return std::nullopt;
    draw::Paper sheet = draw::papers.at(paper.value_or(0));
    sheet.square = square.value_or(sheet.square);
    return sheet;
}

File Engine::render(const draw::Scene& scene, const PictureFormat& format) const {
    if (format.type == "svg") return {draw::to_svg(scene)};
    if (setup_.pictures.read == nullptr) throw RequestError("this program draws only svg");
    const PrintedOn paper = format.printed_on();
    if (!paper) return {setup_.pictures.to_png(scene)};
    if (!scene.is_true_size) {
        tell({{"shrunk", Severity::warning,
               fmt::format(
                   "at true size this track would take over {} sheets, so it is shrunk onto one",
                   draw::most_sheets)}});
    } else if (const draw::Pages pages = draw::paginate(scene, *paper); pages.count() > 1) {
        tell({{"several-sheets", Severity::note,
               fmt::format("at true size this track takes {} sheets, {} across and {} down",
                           pages.count(), pages.columns, pages.rows)}});
    }
    return {setup_.pictures.to_pdf(scene, *paper)};
}

File Engine::run(const ExportRequest& request, const Control& control) {
    const auto& [reading, format, lap] = request;
    const Draft& draft = reading->draft;
    if (!draft.readable) throw InputError(draft.file, draft.findings);
    if (const bool as_grid = format.type == "track"; as_grid || format.type == "json") {
        const auto write = as_grid ? write_grid : write_outline;
        if (as_grid == (draft.layout.grid() != nullptr)) return {write(draft.layout, draft.file)};
        const auto [track, notes] = (as_grid ? to_grid : to_outline)(make_track(draft), draft.file);
        tell(notes, draft.file);
        return {write(track, draft.file), notes};
    }
    File file;
    if (lap) {
        const SolveResult result = run(SolveRequest{open(*reading)}, control);
        if (result.limit) throw LimitReached(*result.limit);
        file = draw(result, format);
    } else {
        file = render(track_scene(*reading, {format.printed_on()}), format);
    }
    if (format.type == "png") file.bytes = with_track(std::move(file.bytes), draft.layout);
    return file;
}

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

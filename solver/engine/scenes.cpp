// What the pictures of many results share, and how a scene becomes a file.
#include "solver/draw/output.hpp"
#include "solver/draw/palette.hpp"
#include "solver/engine/internal.hpp"
#include "solver/io/colours.hpp"

namespace racetrack {

draw::Colour colour_of(const Match& match, int seat) {
    const std::optional<Rgb> own = find_colour(match.livery(seat).colour);
    if (!own) return draw::palette::cars[seat];
    return {static_cast<std::uint32_t>((*own)[0] << 16 | (*own)[1] << 8 | (*own)[2])};
}

std::string in_hex(draw::Colour colour) {
    return fmt::format("#{:06x}", colour.rgb);
}

bool overshoots(const Referee& referee, const Path& line) {
    if (line.size() < 2) return false;
    const State& before = line[line.size() - 2];
    return line.back().stage == referee.course().finished() &&
           !referee.drive(before.at, line.back().velocity, before.stage).stays_on_road;
}

std::vector<draw::Contact> contacts_of(const std::vector<Incident>& crashes) {
    std::vector<draw::Contact> contacts;
    contacts.reserve(crashes.size());
    for (const Incident& crash : crashes) contacts.push_back({crash.move, crash.at});
    return contacts;
}

draw::DrivenLine driven_line(const Match& match, int seat) {
    draw::DrivenLine line{.path = match.path(seat),
                          .colour = colour_of(match, seat),
                          .name = match.livery(seat).name,
                          .crashes = contacts_of(match.crashes(seat))};
    if (line.name.empty()) line.name = fmt::format("{} car", seat_name(seat));
    const std::optional<Incident> incident = match.incident(seat);
    if (!incident) {
        line.last_move_dashed = overshoots(match.referee(), line.path);
        return line;
    }
    line.contact = incident->at;
    line.contact_label = fmt::format("{}: {}", incident->move, to_string(incident->kind));
    line.last_move_dashed = incident->move > 0 && incident->move < std::ssize(line.path);
    // A typing error far off the track would shrink the picture to nothing.
    const Box near = match.referee().track().bounds().grown(8);
    if (match.status_of(seat) == GameStatus::illegal && !near.contains(line.path.back().at)) {
        line.path.pop_back();
        line.last_move_dashed = false;
        line.contact.reset();
        if (!line.path.empty()) line.contact = to_point(line.path.back().at);
    }
    return line;
}

draw::Sheet sheet_of(const Draft& draft, const Path& line, const draw::Medium& medium) {
    draw::Sheet sheet(draw::extent(draft.layout, line), medium);
    draw::draw_track(sheet, draft.layout, draft.road ? &*draft.road : nullptr);
    return sheet;
}

draw::Sheet sheet_of(const OpenTrack& open, const Path& line, const PrintedOn& paper) {
    draw::Sheet sheet(draw::extent(open.track, line), {paper, open.underlay});
    draw::draw_track(sheet, open.track, &open.track.road);
    return sheet;
}

draw::Scene captioned(draw::Sheet sheet, const Origin& origin, const std::string& caption) {
    return std::move(sheet).finish(origin.title, caption + " · " + origin.conditions);
}

draw::Scene race_scene(const OpenTrack& open, std::span<const draw::DrivenLine> cars,
                       const PrintedOn& paper, const std::string& caption) {
    return captioned(draw::race_sheet(open.track, cars, {paper, open.underlay}), open, caption);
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

}  // namespace racetrack

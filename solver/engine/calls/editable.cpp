#include "solver/engine/calls/editable.hpp"

#include "solver/draw/output.hpp"
#include "solver/engine/internal.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/io/load.hpp"

namespace racetrack {
namespace {

Json as_pair(Point point) {
    return {to_squares(point.x), to_squares(point.y)};
}

Json as_strokes(const std::vector<Polyline>& strokes) {
    return list_of(strokes, [](const Polyline& line) { return list_of(line, as_pair); });
}

Json as_gate(const std::optional<Line>& line) {
    if (!line) return {};
    return {{"from", as_pair(line->from)},
            {"to", as_pair(line->to)},
            {"heading", as_pair(line->heading())}};
}

/// None if they are those that the finish line gives anyway: then they follow it through edits.
std::vector<Vec> chosen_starts(const Layout& layout) {
    if (layout.starts.empty()) return {};
    Layout bare = layout;
    bare.starts.clear();
    std::vector<Vec> given = make_draft(std::move(bare)).layout.starts;
    std::vector<Vec> own = layout.starts;
    std::ranges::sort(given);
    std::ranges::sort(own);
    return own == given ? std::vector<Vec>{} : layout.starts;
}

/// What an author would edit: an outline as its file has it, or a grid's `rows`. Throws
/// `InputError` for a grid that its own format cannot hold.
Json as_authored(const Draft& draft) {
    const Layout& layout = draft.layout;
    const Json head{{"name", layout.name}, {"rules", json_of(layout.rules)}};
    if (layout.grid() != nullptr)
        return merged(head, {{"rows", grid_rows(write_grid(layout, draft.file), layout)}});
    return merged(head, {{"walls", as_strokes(layout.outline()->walls)},
                         {"finish", as_gate(layout.finish_line)},
                         {"checkpoints", list_of(layout.checkpoint_lines, as_gate)},
                         {"starts", as_pairs(chosen_starts(layout))}});
}

/// A straightened picture as a data URL, and where it lies.
Json as_photo(const draw::Underlay& underlay) {
    // Sharp enough to trace, and small enough for a browser to keep.
    constexpr double longest_side = 1600;
    const int squares = std::max({underlay.nodes.width(), underlay.nodes.height(), 1});
    const draw::Viewport view(underlay.nodes, {}, std::min(40.0, longest_side / squares));
    const auto in_squares = [&](Spot spot) {
        spot = (spot - view.at(0, 0)) * (1 / view.square());
        return Json{spot.x, spot.y};
    };
    return {{"url", draw::data_url(underlay.bitmap(view).jpeg)},
            {"from", in_squares(view.frame().min)},
            {"to", in_squares(view.frame().max)}};
}

}  // namespace

Json as_pairs(const std::vector<Vec>& nodes) {
    return list_of(nodes, [](Vec node) { return Json{node.x, node.y}; });
}

Json geometry_of(const Draft& draft) {
    return {{"road", draft.road ? as_strokes(draft.road->rims) : Json::array()},
            {"starts", as_pairs(draft.layout.starts)},
            {"finish", as_gate(draft.layout.finish_line)}};
}

Json editable(const Reading& reading) {
    const Draft& draft = reading.draft;
    // The walls that were traced in a picture are worth mending, whatever else it lacks.
    const Outline* outline = draft.layout.outline();
    const bool is_traced = reading.underlay && outline != nullptr && !outline->walls.empty();
    return merged(merged(about(reading, draft.layout), geometry_of(draft)),
                  {{"readable", draft.readable},
                   {"symbols", list_of(draft.symbols,
                                       [](const Symbol& symbol) {
                                           return Json{{"name", symbol.name},
                                                       {"cells", symbol.cells},
                                                       {"role", symbol.role}};
                                       })},
                   {"track", draft.readable || is_traced ? as_authored(draft) : Json()},
                   {"photo", reading.underlay ? as_photo(*reading.underlay) : Json()}});
}

}  // namespace racetrack

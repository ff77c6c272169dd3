#include "tools/web/routes/shapes.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "solver/io/formats/grid.hpp"
#include "solver/io/load.hpp"
#include "tools/json/results.hpp"

namespace racetrack::web {
namespace {

using json::Value;

Value of_point(Point point) {
    return Value::array().push(to_squares(point.x)).push(to_squares(point.y));
}

Value of_strokes(const std::vector<Polyline>& strokes) {
    return Value::array(strokes, [](const Polyline& line) { return Value::array(line, of_point); });
}

Value of_line(const Line& line) {
    return Value::object({{"from", of_point(line.from)},
                          {"to", of_point(line.to)},
                          {"heading", of_point(line.heading())}});
}

Value of_finish(const Layout& layout) {
    return layout.finish_line ? of_line(*layout.finish_line) : Value();
}

Value rows_of(const Draft& draft) {
    Layout bare = draft.layout;
    bare.name.clear();
    bare.rules = {};
    const std::string text = write_grid(bare, draft.file);
    Value rows = Value::array();
    for (std::size_t from = 0; from < text.size();) {
        const std::size_t end = text.find('\n', from);
        rows.push(std::string_view(text).substr(from, end - from));
        from = end + 1;
    }
    return rows;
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

std::string in_base64(std::string_view bytes) {
    namespace codes = boost::archive::iterators;
    using Encoder =
        codes::base64_from_binary<codes::transform_width<std::string_view::iterator, 6, 8>>;
    const std::string text(Encoder(bytes.begin()), Encoder(bytes.end()));
    return text + std::string((3 - bytes.size() % 3) % 3, '=');
}

}  // namespace

Value of_nodes(const std::vector<Vec>& nodes) {
    return Value::array(nodes, [](Vec node) { return Value::array().push(node.x).push(node.y); });
}

Value editable(const Draft& draft) {
    const Layout& layout = draft.layout;
    Value track = Value::object({{"name", layout.name}, {"rules", json::of(layout.rules)}});
    if (layout.grid() != nullptr) return track.set("rows", rows_of(draft));
    return track.set("walls", of_strokes(layout.outline()->walls))
        .set("finish", of_finish(layout))
        .set("checkpoints", Value::array(layout.checkpoint_lines, of_line))
        .set("starts", of_nodes(chosen_starts(layout)));
}

Value worked_out(const Draft& draft) {
    return Value::object({{"road", draft.road ? of_strokes(draft.road->rims) : Value::array()},
                          {"starts", of_nodes(draft.layout.starts)},
                          {"finish", of_finish(draft.layout)}});
}

Value of_underlay(const draw::Underlay& underlay) {
    // Sharp enough to trace, and small enough for a browser to keep.
    constexpr double longest_side = 1600;
    const int squares = std::max({underlay.nodes.width(), underlay.nodes.height(), 1});
    const draw::Viewport view(underlay.nodes, {}, std::min(40.0, longest_side / squares));
    const auto in_squares = [&](Spot spot) {
        spot = (spot - view.at(0, 0)) * (1 / view.square());
        return Value::array().push(spot.x).push(spot.y);
    };
    return Value::object(
        {{"url", "data:image/jpeg;base64," + in_base64(underlay.bitmap(view).jpeg)},
         {"from", in_squares(view.frame().min)},
         {"to", in_squares(view.frame().max)}});
}

}  // namespace racetrack::web

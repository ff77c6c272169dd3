// A small picture of where a search went.
#include "solver/draw/contours.hpp"
#include "solver/draw/output.hpp"
#include "solver/draw/palette.hpp"
#include "solver/engine/bench/figures.hpp"
#include "solver/engine/bench/internal.hpp"

namespace racetrack::bench {
namespace {

constexpr double picture_side = 300;
constexpr int most_bins_a_side = 120;

/// Counts are kept in square bins, which keeps the picture of a large track small.
struct Bin {
    std::int64_t nodes = 0;
    std::int64_t states = 0;
};

std::size_t bin_of(Vec node, const Box& bounds) {
    const int bin_side = std::max(bounds.width(), bounds.height()) / most_bins_a_side + 1;
    const Vec offset = node - bounds.min;
    return offset.y / bin_side * most_bins_a_side + offset.x / bin_side;
}

std::string map_svg(const Track& track, const Contender& contender, const std::vector<Bin>& bins,
                    const Solution& solution) {
    const Box bounds = track.bounds();
    const int side = std::max(bounds.width(), bounds.height());
    const auto bin = [&](Vec node) { return bins[bin_of(node, bounds)]; };
    const draw::Viewport view(bounds, {}, picture_side / side);
    draw::Scene scene{view.frame().max.x, view.frame().max.y, contender.name};
    const auto area = [&](const auto& belongs) {
        draw::Patch patch(view);
        track.road.nodes.for_each([&](Vec node) {
            if (belongs(node)) patch.add(node);
        });
        return patch.contours();
    };
    const draw::Contours road = track.outline() != nullptr
                                    ? draw::to_contours(track.road.rims, view)
                                    : area([](Vec /*node*/) { return true; });
    scene.items.emplace_back(draw::Shape{road, draw::palette::road});
    for (const Shade& shade : shades) {
        const auto cells =
            area([&](Vec node) { return bin(node).states > bin(node).nodes * shade.above; });
        if (cells.empty()) break;
        scene.items.emplace_back(draw::Shape{cells, draw::Colour{shade.rgb}, std::nullopt,
                                             track.outline() != nullptr ? road : draw::Contours{}});
    }
    scene.items.emplace_back(
        draw::Shape{road, std::nullopt, draw::Pen{draw::palette::faint_ink, 0.7}});

    draw::Contour line;
    for (const State& state : solution.path) line.spots.push_back(view.at(state.at));
    if (!line.spots.empty()) {
        scene.items.emplace_back(
            draw::Shape{{line}, std::nullopt, draw::Pen{draw::palette::ink, 1.4}});
        scene.items.emplace_back(draw::Circle{line.spots.front(), 3.5, draw::palette::start});
    }
    if (solution.limit && solution.limit != Limit::gave_up) {
        scene.items.emplace_back(draw::Text{.at = {4, 18},
                                            .text = "cut short",
                                            .size = 18,
                                            .colour = draw::palette::ink,
                                            .halo = draw::palette::road});
    }
    return draw::to_svg(scene);
}

std::vector<std::string> search_maps(const OpenTrack& open, const Contender& contender,
                                     const SearchLimits& limits, const Moments& moments) {
    const Box bounds = open.track.bounds();
    std::vector<Bin> bins(most_bins_a_side * most_bins_a_side);
    open.track.road.nodes.for_each([&](Vec node) { ++bins[bin_of(node, bounds)].nodes; });
    // Drawn afterwards, when the search's clock has stopped.
    std::vector<std::vector<Bin>> stills;
    std::uint64_t expanded = 0;
    SearchContext context(limits);
    context.on_expansion = [&](Vec node) {
        while (stills.size() < moments.size() && moments[stills.size()] == expanded)
            stills.push_back(bins);
        ++expanded;
        if (bounds.contains(node)) ++bins[bin_of(node, bounds)].states;
    };
    const Solution solution =
        solve(StateGraph(open.referee), *contender.strategy, context, contender.options);

    std::vector<std::string> maps;
    maps.reserve(stills.size() + 1);
    for (const auto& still : stills) maps.push_back(map_svg(open.track, contender, still, {}));
    maps.push_back(map_svg(open.track, contender, bins, solution));
    return maps;
}

}  // namespace

std::vector<std::string> maps_of(const Comparison& comparison, const Trial& trial, const Row& row,
                                 const Moments& moments) {
    // Watched, and on one thread, a search is slower. One that finished should finish again.
    SearchLimits longer = comparison.limits;
    if (row.has_answer()) *longer.seconds *= 5;
    const auto draw = [&] {
        return Json(search_maps(*reopen(trial, comparison), *row.contender, longer, moments))
            .dump();
    };
    const Isolated child = isolate(draw, patience(trial, longer) + moments.size(), comparison.stop);
    if (child.end != End::returned) return {};
    return Json::parse(child.text).get<std::vector<std::string>>();
}

}  // namespace racetrack::bench

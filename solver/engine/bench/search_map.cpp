#include "solver/engine/bench/search_map.hpp"

#include "solver/draw/contours.hpp"
#include "solver/draw/output.hpp"
#include "solver/draw/palette.hpp"

namespace racetrack::bench {
namespace {

constexpr double picture_side = 300;
constexpr int most_bins_a_side = 120;

/// Counts in square bins, which keeps the picture of a large track small.
class Tally {
public:
    explicit Tally(const Track& track)
        : room_(track.bounds()),
          side_(std::max(room_.width(), room_.height()) / most_bins_a_side + 1),
          bins_(most_bins_a_side * most_bins_a_side) {
        track.road.nodes.for_each([&](Vec node) { ++bin(node).nodes; });
    }

    void count(Vec node) {
        if (room_.contains(node)) ++bin(node).states;
    }
    bool exceeds(Vec node, int states_a_node) {
        return bin(node).states > bin(node).nodes * states_a_node;
    }

private:
    struct Bin {
        std::int64_t nodes = 0;
        std::int64_t states = 0;
    };

    Bin& bin(Vec node) {
        const Vec offset = node - room_.min;
        return bins_[offset.y / side_ * most_bins_a_side + offset.x / side_];
    }

    Box room_;
    int side_;
    std::vector<Bin> bins_;
};

}  // namespace

std::string search_map(const OpenTrack& open, const Contender& contender,
                       const SearchLimits& limits) {
    const Track& track = open.track;
    Tally tally(track);
    SearchContext context(limits);
    context.on_expansion = [&](Vec node) { tally.count(node); };
    const Solution solution =
        solve(StateGraph(open.referee), *contender.strategy, context, contender.options);

    const Box bounds = track.bounds();
    const draw::Viewport view(bounds, {}, picture_side / std::max(bounds.width(), bounds.height()));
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
        const auto cells = area([&](Vec node) { return tally.exceeds(node, shade.above); });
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

}  // namespace racetrack::bench

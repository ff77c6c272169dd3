// A sheet of squared paper to draw on, in any order, which then becomes a scene:
//
//     Sheet sheet(extent(track, line));
//     draw_track(sheet, track, &track.road);
//     draw_line(sheet, line);
//     const std::string svg = to_svg(std::move(sheet).finish(track.name, "11 moves"));
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/draw/labels.hpp"
#include "solver/draw/paper.hpp"
#include "solver/draw/scene.hpp"
#include "solver/draw/viewport.hpp"

namespace racetrack::draw {

/// Back to front.
enum class Layer { ground, areas, ruling, walls, gates, lines, marks, labels };

/// One entry of the legend.
struct Key {
    /// Drawn from x = 0 to `width`, around y = 0.
    std::vector<Item> symbol;
    double width = 14;
    std::string meaning;
};

/// The picture that a track was read from.
struct Underlay {
    Box nodes;  ///< The sheet shows at least these.
    /// The picture as it lies in the view's frame.
    std::function<Bitmap(const Viewport&)> bitmap;
};

/// What a sheet is drawn for, and on.
struct Medium {
    /// To be printed on this at true size, unless that takes more than `most_sheets`.
    std::optional<Paper> paper;
    std::optional<Underlay> underlay;
};

class Sheet {
public:
    /// Ruled paper with numbered axes, for these nodes.
    explicit Sheet(Box nodes, const Medium& medium = {});

    const Viewport& view() const { return view_; }
    bool has_underlay() const { return has_underlay_; }
    LabelPlacer& placer() { return placer_; }

    void add(Layer layer, Item item);
    /// Labels are placed last, in the order given; one that finds no room is left out.
    void add(Label label);
    /// A meaning is listed once.
    void add(Key key);

    Scene finish(std::string_view title, std::string_view caption) &&;

private:
    void rule_paper();

    bool is_true_size_;
    bool has_underlay_;
    Viewport view_;
    LabelPlacer placer_;
    std::array<std::vector<Item>, static_cast<std::size_t>(Layer::labels) + 1> layers_;
    std::vector<Label> labels_;
    std::vector<Key> keys_;
};

}  // namespace racetrack::draw

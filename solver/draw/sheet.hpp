// A sheet of squared paper to draw on, in any order, which becomes a scene and may be printed:
//
//     Sheet sheet(extent(track, line));
//     draw_track(sheet, track, &track.road);
//     draw_line(sheet, line);
//     const std::string svg = to_svg(std::move(sheet).finish(track.name, "11 moves"));
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/draw/labels.hpp"
#include "solver/draw/print.hpp"
#include "solver/draw/scene.hpp"
#include "solver/draw/viewport.hpp"
#include "solver/track/track.hpp"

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
    /// To be played on, and read back from a photo.
    bool is_printout() const { return is_true_size_ && !has_underlay_; }
    LabelPlacer& placer() { return placer_; }

    void add(Layer layer, Item item) { layers_[layer].push_back(std::move(item)); }
    /// Labels are placed last, in the order given; one that finds no room is left out.
    void add(Label label) { labels_.push_back(std::move(label)); }
    /// A meaning is listed once.
    void add(Key key);

    /// Makes a printout readable: `walls` are those of `layout`, as they lie on the sheet.
    void stamp(const Layout& layout, const Contours& walls);

    Scene finish(std::string_view title, std::string_view caption) &&;

private:
    void rule_paper();

    bool is_on_paper_;
    bool is_true_size_;
    bool has_underlay_;
    bool has_stamp_ = false;
    Viewport view_;
    Rect ruled_ = view_.frame();
    /// The axes are numbered along its top and left.
    Rect numbered_ = view_.frame();
    LabelPlacer placer_;
    std::map<Layer, std::vector<Item>> layers_;
    std::vector<Label> labels_;
    std::vector<Key> keys_;
};

}  // namespace racetrack::draw

// A sheet that we printed. Its stamp gives the coordinates, the gates and the rules, so only the
// walls are looked for: they are blacker and bolder than all else on it, a pencilled game included.
#include <array>
#include <functional>

#include "solver/io/stamp.hpp"
#include "solver/vision/photo/ruling.hpp"
#include "solver/vision/report.hpp"

namespace racetrack::picture {
namespace {

// Pixels of the flattened sheet.
constexpr int module_side = 5;
constexpr int printed_side = module_side * modules_per_square;
/// Squares beyond the frame in which a stamp may lie, as it hides the ruling.
constexpr int stamp_reach = 4;
constexpr int most_printed_squares = 40'000;

/// A flat sheet, with a node on every `printed_side`th pixel.
struct FlatSheet {
    /// The share of the light that is missing in even the brightest colour.
    cv::Mat1f blackness;
    /// The pixel of the picture at each node.
    cv::Mat2d nodes;

    FlatSheet(const Image& image, const Frame& frame)
        : nodes(frame.rows() + 2 * stamp_reach, frame.columns() + 2 * stamp_reach) {
        const Spot first{-stamp_reach, -stamp_reach};
        for (int i = 0; i < nodes.size().area(); ++i) {
            const Spot pixel = frame.to_pixel(first + to_spot({i % nodes.cols, i / nodes.cols}));
            nodes(i) = {pixel.x, pixel.y};
        }
        const cv::Point size =
            cv::Point(nodes.cols - 1, nodes.rows - 1) * printed_side + cv::Point(1, 1);
        const Spot corner = first - Spot{0.5, 0.5} * (1.0 / printed_side);
        const Image flat =
            unwarp(image, frame, corner, corner + to_spot(size, printed_side), size.x, size.y);
        cv::Mat light;
        cv::reduce(view_of(flat).reshape(1, size.x * size.y), light, 1, cv::REDUCE_MAX);
        light.reshape(1, size.y).convertTo(light, CV_32F);
        cv::Mat paper;
        cv::blur(light, paper, {3, 3});
        paper = morphed(paper, cv::MORPH_CLOSE, printed_side);
        cv::divide(paper - light, paper + 10, blackness);
    }

    /// Bold lines stay dark in it, and a pen's fade.
    cv::Mat1f weight() const {
        cv::Mat1f blurred;
        cv::GaussianBlur(blackness, blurred, {}, 0.1 * printed_side);
        return blurred;
    }

    void turn() {
        cv::rotate(blackness.clone(), blackness, cv::ROTATE_90_CLOCKWISE);
        cv::rotate(nodes.clone(), nodes, cv::ROTATE_90_CLOCKWISE);
    }

    Frame frame(Vec first) const {
        std::vector<Spot> pixels;
        for (const cv::Vec2d& pixel : nodes) pixels.push_back({pixel[0], pixel[1]});
        return {nodes.cols, std::move(pixels), first};
    }
};

/// The mark that a stamp begins with.
struct Sighting {
    /// Nothing if the rest is illegible.
    std::optional<Stamp> stamp;
    Vec corner;  ///< A node of the flat sheet.
    float black = 0;
};

std::optional<Sighting> find_stamp(const FlatSheet& sheet) {
    cv::Mat1f means;
    cv::blur(sheet.blackness, means, {3, 3});
    std::optional<Sighting> found;
    const auto look = [&](Vec corner, Vec shift) {
        const auto shade = [&](Vec module) {
            return value_at(means, spot_of(corner * printed_side + module * module_side + shift));
        };
        float black = 1;
        float white = 0;
        for (int i = 0; i < std::ssize(stamp_mark); ++i) {
            if (stamp_mark[i] == '#') black = std::min(black, shade({i, 0}));
            if (stamp_mark[i] != '#') white = std::max(white, shade({i, 0}));
            if (black < white + 0.15) return;
        }
        const auto is_black = [&](Vec module) { return 2 * shade(module) > black + white; };
        found = {read_stamp(is_black), corner, 0};
        for (int i = 0; i < std::ssize(stamp_mark); ++i)
            found->black = std::max(found->black, shade({i, 0}));
    };
    for_each_node({{}, {sheet.nodes.cols - 1, sheet.nodes.rows - 1}}, [&](Vec corner) {
        // The ruling is only estimated here, so every pixel of a module is tried.
        for_each_node({{}, {module_side, module_side}}, [&](Vec shift) {
            if (!found || !found->stamp) look(corner, shift);
        });
    });
    return found;
}

/// The walls' ink, in the stamp's room. `first` is the flat sheet's first node.
Ink bold_ink(const FlatSheet& sheet, const Sighting& seen, Vec first) {
    constexpr int overhang = printed_side / 4;
    const cv::Mat1f weight = sheet.weight();
    const Vec from = (seen.stamp->room.min - first) * printed_side - Vec{overhang, overhang};
    const Vec to = (seen.stamp->room.max - first) * printed_side + Vec{overhang, -overhang};
    cv::Mat1b room(weight.size(), 0);
    room(cv::Rect(cv::Point(from.x, from.y), cv::Point(to.x, to.y)) & bounds_of(room)) = 255;
    Ink ink{.mask = (weight > 0.45 * seen.black) & room, .pixels_per_square = printed_side};
    // So that a pencil beside a wall does not pull it aside.
    cv::Mat grey;
    weight.convertTo(grey, CV_8U, -255 / seen.black, 255 * 1.3);
    cv::cvtColor(grey, ink.colours, cv::COLOR_GRAY2RGB);
    return ink;
}

/// Along a row, wall and road take turns at each bold edge of a cell.
void fill_cells(Grid& grid, const Ink& ink, Vec first) {
    bool is_road = false;
    for_each_node(grid.bounds(), [&](Vec node) {
        const Vec middle = (node - first) * printed_side - Vec{printed_side / 2, 0};
        const auto is_bold = [&](int down) {
            const cv::Rect across(middle.x - 2, middle.y + down, 4, 1);
            return (across & bounds_of(ink.mask)) == across &&
                   cv::countNonZero(ink.mask(across)) > 0;
        };
        is_road =
            (is_road && node.x > 0) != std::ranges::all_of(std::array{-4, -2, 0, 2, 4}, is_bold);
        if (is_road && grid.at(node) == Cell::wall) grid.set(node, Cell::road);
    });
}

/// A gate that ended on a wall must still reach it.
void pin_to_gate(std::vector<Curve>& walls, const Line& gate) {
    const Span span{spot_of(gate.from), spot_of(gate.to)};
    for (const Span& way : {span, span.reversed()}) {
        for (Curve& wall : walls) {
            const Foot foot = nearest_on(wall, way.to);
            if (foot.distance < 0.15 && dot(foot.at - way.to, way.direction()) > -0.003)
                wall.insert(wall.begin() + static_cast<std::ptrdiff_t>(foot.piece) + 1, way.to);
        }
    }
}

/// Where pencil lines pile up they are bold too, but they end loose, as few walls do.
std::vector<Stroke> without_loose_ends(const Ink& ink, std::size_t spared) {
    constexpr int most_rounds = 6;
    std::vector<Stroke> strokes = trace_strokes(ink);
    for (int round = 0; round < most_rounds; ++round) {
        const auto loose = std::ranges::partition(strokes, [](const Stroke& stroke) {
            return !stroke.is_loose_at_front && !stroke.is_loose_at_back;
        });
        if (loose.size() <= spared) break;
        std::ranges::sort(loose, std::greater{},
                          [](const Stroke& stroke) { return stroke.points.size(); });
        strokes.resize(strokes.size() - loose.size() + spared);
        strokes = retraced(strokes, ink, 0);
    }
    return strokes;
}

Outline trace_bold_walls(const Ink& ink, Vec first, const Stamp& stamp) {
    const Layout& gates = stamp.layout;
    std::vector<Curve> walls;
    for (const Stroke& stroke : without_loose_ends(ink, stamp.wall_ends)) {
        Curve wall = refined(stroke.points, ink, 3, 0.008);
        for (Spot& spot : wall) spot = spot + spot_of(first);
        walls.push_back(std::move(wall));
    }
    if (gates.finish_line) pin_to_gate(walls, *gates.finish_line);
    for (const Line& gate : gates.checkpoint_lines) pin_to_gate(walls, gate);
    Outline outline;
    for (const Curve& wall : walls) outline.walls.push_back(to_polyline(wall));
    return outline;
}

void read_stamped(const FlatSheet& sheet, const Sighting& seen, PictureReading& reading) {
    const Stamp& stamp = *seen.stamp;
    Draft& draft = reading.draft;
    const Vec first = stamp.corner() - seen.corner;
    const Ink ink = bold_ink(sheet, seen, first);
    reading.frame = sheet.frame(first);
    draft.layout = stamp.layout;
    std::int64_t tolerance = 0;
    if (auto* grid = std::get_if<Grid>(&draft.layout.shape)) {
        fill_cells(*grid, ink, first);
    } else {
        draft.layout.shape = trace_bold_walls(ink, first, stamp);
        tolerance = 1 + stamp.measure / 400;
    }
    if (std::abs(measure_walls(draft.layout) - stamp.measure) > tolerance) {
        return draft.give_up("walls-changed",
                             "the walls are not as they were printed; take a sharp picture of the "
                             "whole track, and race in pencil or in colour, not in black marker");
    }
    const Outline* stamped = stamp.layout.outline();
    const bool is_traced = stamped != nullptr && stamped->walls.empty();
    if (stamped != nullptr && !is_traced) draft.layout.shape = *stamped;
    note(draft, "printout-read",
         std::string("this is a printed track, and what was drawn on it is ignored") +
             (is_traced ? "; its walls are traced, so a line that grazes one may differ" : ""));
}

/// Whether every fifth of the lines that run `along` an axis is darker than the others.
bool has_bold_fifths(const FlatSheet& sheet, const Ruling& ruling, cv::Point along) {
    std::array<std::vector<float>, 5> series;
    for (const cv::Point node : pixels_in(ruling.is_known)) {
        const cv::Point pixel =
            (node + cv::Point(stamp_reach, stamp_reach)) * printed_side + along * printed_side / 2;
        series[(along.x == 0 ? node.x : node.y) % series.size()].push_back(sheet.blackness(pixel));
    }
    std::array<double, 5> shades{};
    for (std::size_t i = 0; i < series.size(); ++i)
        shades[i] = series[i].empty() ? 0 : quantile_of(series[i], 0.5);
    std::ranges::sort(shades, std::greater{});
    return shades[0] > 1.2 * shades[1];
}

/// Whether a small mark sits on each of many ruled lines, one below the other, as our numbers do.
bool has_numbered_rows(const cv::Mat1f& weight) {
    constexpr int least_numbers = 8;
    constexpr float faintest = 0.015F;
    constexpr int half = printed_side / 2;
    std::vector<int> runs(weight.cols);
    for (int y = printed_side; y + half < weight.rows; y += printed_side) {
        const cv::Mat1f excess =
            weight.row(y) - cv::max(weight.row(y - half), weight.row(y + half));
        std::vector<float> shades(excess.begin(), excess.end());
        const float of_line = quantile_of(shades, 0.75);
        for (int x = 0; x < weight.cols; ++x) {
            runs[x] = excess(x) > of_line + faintest ? runs[x] + 1 : 0;
            if (runs[x] == least_numbers) return true;
        }
    }
    return false;
}

bool looks_like_ours(const FlatSheet& sheet, const Ruling& ruling) {
    if (!has_bold_fifths(sheet, ruling, {1, 0}) || !has_bold_fifths(sheet, ruling, {0, 1}))
        return false;
    const cv::Mat1f weight = sheet.weight();
    return has_numbered_rows(weight) || has_numbered_rows(weight.t());
}

}  // namespace

bool read_printout(const Image& image, PictureReading& reading) {
    const auto ruling = find_printed_ruling(image);
    if (!ruling || ruling->frame.columns() * ruling->frame.rows() > most_printed_squares)
        return false;
    FlatSheet sheet(image, ruling->frame);
    for (int turn = 0; turn < 4; ++turn, sheet.turn()) {
        const auto seen = find_stamp(sheet);
        if (!seen) continue;
        if (seen->stamp) {
            read_stamped(sheet, *seen, reading);
        } else {
            reading.draft.give_up(
                "stamp-unclear",
                "the strip of black squares under the printed track is "
                "illegible; keep it clean, and take a sharp picture of all of it");
        }
        return true;
    }
    if (looks_like_ours(sheet, *ruling)) {
        // A copy of a picture for the screen looks alike, and so does a shrunk print.
        warn(
            reading.draft, "stamp-missing",
            "this looks like a picture that racetrack made, but only its lines can be read, so its "
            "coordinates, checkpoints and laps are lost; open the original file or, if this is a "
            "print with a strip of black squares, take a picture that shows the strip");
    }
    return false;
}

}  // namespace racetrack::picture

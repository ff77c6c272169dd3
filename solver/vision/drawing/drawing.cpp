#include "solver/vision/drawing/drawing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "solver/io/colours.hpp"
#include "solver/vision/ink/ink.hpp"
#include "solver/vision/report.hpp"

namespace racetrack::picture::drawing {
namespace {

/// The parts that are not much smaller than the longest: no dots, arrows or letters.
std::vector<Patch> long_patches(const cv::Mat1b& mask) {
    std::vector<Patch> patches = patches_of(mask, 8);
    if (patches.empty()) return patches;
    const int longest = std::ranges::max(patches, {}, &Patch::extent).extent();
    std::erase_if(patches, [&](const Patch& patch) { return patch.extent() * 4 < longest; });
    return patches;
}

std::optional<Span> given_line(const PictureOptions& options) {
    return options.finish_line ? options.finish_line : options.start_line;
}

bool holds_middle(const Colours& colours, const FilledRoad& road, const Span& line) {
    return value_at(road.mask, colours.from_pixel(line.middle())) != 0;
}

bool is_painted(const Colours& colours, const Bar& bar) {
    return colours.nearest(bar.colours.front()) != colours.ground;
}

/// Whether `band`, the commonest colour on the ground, is a pen's strokes rather than the road.
bool is_outline(const Colours& colours, const FilledRoad& band, const PictureOptions& options) {
    const std::vector<Patch> strokes = long_patches(colours.labels == band.colour);
    const std::vector<Patch> figures = long_patches(colours.labels != colours.ground);
    if (band.width * 20 > std::ranges::max(figures, {}, &Patch::extent).extent()) return false;
    if (options.wall_colour && colours.nearest(*options.wall_colour) == band.colour) return true;
    if (const auto line = given_line(options)) {
        return !holds_middle(colours, band, *line) ||
               line->length() > 3 * band.width * colours.zoom;
    }
    // A scanned pen changes its shade along the way, and each change would pass for a painted line.
    if (!colours.is_crisp && band.width < 6) return true;
    // A line from wall to wall crosses the walls too, but it runs on.
    const auto runs_on = [&](const Bar& bar) {
        return std::ranges::any_of(std::array{1, -1}, [&](int end) {
            const Spot beyond = bar.at(end * (bar.length / 2 + 1.5 * band.width), 0);
            return value_at(colours.labels, beyond) == colours.nearest(bar.colours.front());
        });
    };
    const auto is_gate = [&](const Bar& bar) { return is_painted(colours, bar) && !runs_on(bar); };
    if (!band.bars.empty() && std::ranges::all_of(band.bars, is_gate)) return false;

    const int least_field = cvCeil(16 * band.width * band.width) + 16;
    return band.width < 4 || strokes.size() > 1 ||
           patches_of(enclosed(colours.labels == colours.ground), 4, least_field).size() > 1;
}

/// Sets `reading.frame` from the options or the road's width in `colours`, and says what it chose.
void choose_squares(const Colours& colours, double road_width, bool may_be_cells,
                    const PictureOptions& options, PictureReading& reading) {
    constexpr double usual_lanes = 5;
    const bool has_cells = may_be_cells && colours.has_cells(road_width);
    const double pixels = road_width * colours.zoom;
    const double size = options.square_size.value_or(
        has_cells ? colours.zoom : std::max(1.0, std::round(pixels / usual_lanes)));
    reading.frame = Frame(size, {(size - 1) / 2, (size - 1) / 2});
    if (options.square_size) return;
    note(reading.draft, "square-size",
         fmt::format("the drawing has no ruling; a square is taken to be {} pixel{}, which makes "
                     "the road about {:.0f} squares wide",
                     size, size == 1 ? "" : "s", (pixels - 0.01) / size),
         {}, {{"square-size"}});
}

/// The ink reader expects dark pens on white.
Rgb as_on_paper(Rgb colour) {
    return distance(colour, {255, 255, 255}) < 90 ? Rgb{} : colour;
}

/// Even the faint side of a smoothed line counts, so that a hairline stays whole.
cv::Mat1b find_ink(const Colours& colours, int pen) {
    const double contrast = distance(colours.palette[colours.ground], colours.palette[pen]);
    return colours.unlike(colours.ground, std::min(90.0, contrast / 2));
}

/// The ink within `area`, at a size that suits tracing. Moves `frame` by whole squares to its
/// corner.
Ink page_of(const Colours& colours, int pen, cv::Mat1b mask, const cv::Rect& area, Frame& frame) {
    constexpr double margin = 8;  // Squares, with room for an arrow beside the road.
    // Tiny squares must not blow a small picture up.
    const double pixel_cap = std::clamp(6.0 * mask.size().area(), 2e6, 12e6);
    const Spot corner = frame.to_squares(colours.to_pixel(to_spot(area.tl())));
    const double square = frame.square_size({}) / colours.zoom;
    frame = Frame(square * colours.zoom,
                  frame.to_pixel({std::floor(corner.x) - margin, std::floor(corner.y) - margin}));
    const Spot origin = colours.from_pixel(frame.to_pixel({}));
    const Spot extent = Spot{area.br().x + margin * square, area.br().y + margin * square} - origin;
    const double scale = std::min(std::clamp(square, 8.0, 24.0) / square,
                                  std::sqrt(pixel_cap / (extent.x * extent.y)));
    const cv::Size size(cvCeil(extent.x * scale), cvCeil(extent.y * scale));
    const cv::Matx23d to_page(scale, 0, -origin.x * scale, 0, scale, -origin.y * scale);

    if (scale < 1) cv::dilate(mask, mask, cv::Mat1b(cvCeil(1 / scale), cvCeil(1 / scale), 1));
    cv::Mat1b inked;
    cv::Mat1b labels;
    cv::warpAffine(mask, inked, to_page, size, cv::INTER_LINEAR);
    cv::warpAffine(colours.labels, labels, to_page, size, cv::INTER_NEAREST, cv::BORDER_REPLICATE);
    Ink ink{cv::Mat3b(size, cv::Vec3b::all(255)), inked > 100, cv::Mat1b(size, 255),
            square * scale};
    for (const cv::Point pixel : pixels_in(ink.mask)) {
        const int label = labels(pixel) == colours.ground ? pen : labels(pixel);
        ink.colours(pixel) = cv::Vec3b(as_on_paper(colours.palette[label]).data());
    }
    return ink;
}

void read_outlined(const Colours& colours, int pen, PictureOptions options,
                   PictureReading& reading) {
    const cv::Mat1b mask = find_ink(colours, pen);
    cv::Mat1b between(mask.size(), 255);
    cv::Rect box;
    for (const Patch& wall : long_patches(mask)) {
        between(wall.box).setTo(0, wall.mask);
        box |= wall.box;
    }
    // Leaky walls may enclose nothing.
    const cv::Mat1b inside = enclosed(between(box));
    const bool is_closed = cv::countNonZero(inside) * 50 > box.area();
    choose_squares(colours, usual_width(is_closed ? inside : between(box)), false, options,
                   reading);

    if (options.wall_colour) options.wall_colour = as_on_paper(*options.wall_colour);
    if (options.finish_colour) options.finish_colour = as_on_paper(*options.finish_colour);
    read_ink(page_of(colours, pen, mask, box, reading.frame), options, reading);
}

/// How much speaks for this being the road: the user's line on it, and then a bar across it.
int road_score(const Colours& colours, const FilledRoad& road, const PictureOptions& options) {
    const int wall = options.wall_colour ? colours.nearest(*options.wall_colour) : -1;
    if (road.colour == wall || road.width == 0) return -1;
    const auto line = given_line(options);
    const bool has_paint =
        std::ranges::any_of(road.bars, [&](const Bar& bar) { return is_painted(colours, bar); });
    return (line && holds_middle(colours, road, *line) ? 4 : 0) + (has_paint ? 2 : 0) +
           (road.bars.empty() ? 0 : 1);
}

void check_named_colours(const Colours& colours, const PictureOptions& options, Draft& draft) {
    for (const auto& [colour, role] :
         {std::pair(options.wall_colour, "wall"), std::pair(options.road_colour, "road"),
          std::pair(options.finish_colour, "finish")}) {
        if (!colour || distance(*colour, colours.palette[colours.nearest(*colour)]) < 130) continue;
        std::vector<std::string> names(std::min<std::size_t>(colours.palette.size(), 10));
        for (std::size_t i = 0; i < names.size(); ++i) names[i] = name_of(colours.palette[i]);
        draft.give_up("colour-missing",
                      fmt::format("nothing has the given {} colour; the drawing has {}", role,
                                  fmt::join(names, ", ")),
                      {}, {{fmt::format("{}-colour", role)}});
    }
}

}  // namespace

void read_drawing(const Image& image, const PictureOptions& options, PictureReading& reading) {
    const Colours colours = find_colours(image);
    if (!colours.is_flat) {
        return reading.draft.give_up(
            "no-ruling",
            "the picture shows no squared paper, nor is it a computer drawing in flat colours; "
            "take the photo from above, sharp and near enough to show the squares");
    }
    if (colours.palette.size() < 2) {
        return reading.draft.give_up("no-track",
                                     "the picture is all of one colour; draw the track in another");
    }
    check_named_colours(colours, options, reading.draft);
    if (!reading.draft.readable) return;

    const auto road_of = [&](int label) {
        const cv::Mat1b area = colours.labels == label;
        return find_filled_road(
            colours, label,
            label == colours.ground && !options.road_colour ? enclosed(area) : area);
    };
    const int first = options.road_colour   ? colours.nearest(*options.road_colour)
                      : colours.ground == 0 ? 1
                                            : 0;
    FilledRoad best = road_of(first);
    if (!options.road_colour && is_outline(colours, best, options))
        return read_outlined(colours, first, options, reading);
    const int most_tries = options.road_colour ? 0 : 4;
    const auto score = [&](const FilledRoad& road) { return road_score(colours, road, options); };
    for (int label = 0; label < std::min<int>(most_tries, std::ssize(colours.palette)); ++label) {
        if (label == first || score(best) == (given_line(options) ? 7 : 3)) continue;
        if (FilledRoad road = road_of(label); score(road) > score(best)) best = std::move(road);
    }
    choose_squares(colours, best.width, true, options, reading);
    read_filled(colours, std::move(best), options, reading);
}

}  // namespace racetrack::picture::drawing

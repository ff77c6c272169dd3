#include "solver/engine/pictures.hpp"

#include <memory>

#include "solver/draw/output.hpp"
#include "solver/engine/pictures/painted.hpp"
#include "solver/io/load.hpp"
#include "solver/io/png_track.hpp"
#include "solver/io/xml/formats.hpp"
#include "solver/track/limits.hpp"
#include "solver/vision/curve.hpp"
#include "solver/vision/picture.hpp"

namespace racetrack {
namespace {

/// A frame of more than one square is the ruling of a sheet of paper.
bool is_ruled(const Frame& frame) {
    return frame.columns() > 2;
}

/// The nodes that the picture shows.
Box nodes_in(const Image& image, const Frame& frame) {
    if (is_ruled(frame))
        return {frame.first(), frame.first() + Vec{frame.columns() - 1, frame.rows() - 1}};
    Box box;
    for (const Spot corner : {Spot{0, 0}, Spot{image.width - 1.0, image.height - 1.0}}) {
        const Spot place = frame.to_squares(corner);
        const auto whole = [](double squares) {
            return static_cast<int>(
                std::clamp<double>(std::round(squares), -limits::coordinate, limits::coordinate));
        };
        box.include({whole(place.x), whole(place.y)});
    }
    return box;
}

draw::Underlay underlay_of(Image image, const Frame& frame, const Draft& draft) {
    // What went wrong may lie anywhere in the picture.
    const Box shown = draft.has_errors() ? nodes_in(image, frame) : draft.layout.bounds().grown(1);
    return {shown, [frame, picture = std::make_shared<const Image>(std::move(image))](
                       const draw::Viewport& view) {
                const draw::Rect& place = view.frame();
                const Spot scale = view.scale();
                const auto in_squares = [&](Spot spot) {
                    spot = spot - view.at(0, 0);
                    return Spot{spot.x / scale.x, spot.y / scale.y};
                };
                // A scene for paper can be many sheets large.
                const double density =
                    std::min(1.0, 3000 / std::max(place.width(), place.height()));
                Image flat = unwarp(*picture, frame, in_squares(place.min), in_squares(place.max),
                                    static_cast<int>(std::ceil(place.width() * density)),
                                    static_cast<int>(std::ceil(place.height() * density)));
                std::string jpeg = encode_jpeg(flat);
                return draw::Bitmap{flat.width, flat.height, std::move(flat.rgb), std::move(jpeg)};
            }};
}

/// Pixels are hard to guess, so a ring that lacks a finish is offered one on its longest straight.
void suggest_finish(const Frame& frame, Draft& draft) {
    const auto finding = std::ranges::find(draft.findings, "no-finish", &Finding::code);
    const Outline* outline = draft.layout.outline();
    if (finding == draft.findings.end() || outline == nullptr) return;
    std::vector<Polyline> rings = outline->walls;
    std::erase_if(
        rings, [](const Polyline& wall) { return wall.size() < 4 || wall.front() != wall.back(); });
    if (rings.size() < 2) return;
    const auto pixel = [&](Point point) { return frame.to_pixel(picture::spot_of(point)); };
    const Segment straight = std::ranges::max(
        Outline{{rings[1]}}.pieces(), {},
        [](const Segment& piece) { return dot(piece.to - piece.from, piece.to - piece.from); });
    const Spot from = (pixel(straight.from) + pixel(straight.to)) * 0.5;
    Spot to = pixel(rings[0].front());
    for (const Segment& piece : Outline{{rings[0]}}.pieces()) {
        const Spot start = pixel(piece.from);
        const Spot span = pixel(piece.to) - start;
        const Spot foot =
            start + span * std::clamp(dot(from - start, span) / (dot(span, span) + 1e-9), 0.0, 1.0);
        if ((foot - from).length() < (to - from).length()) to = foot;
    }
    const auto cure = std::ranges::find(finding->cures, "finish-line", &Cure::option);
    if (cure == finding->cures.end()) return;
    cure->value = in_pixels(Span{from, to});
}

/// The squares are not numbered in the user's picture, so a place is told in pixels.
void tell_places(const Frame& frame, Draft& draft) {
    for (Finding& finding : draft.findings) {
        if (!finding.at || finding.code == "direction-assumed") continue;
        const Spot pixel = frame.to_pixel(picture::spot_of(*finding.at));
        finding.message = "at pixel " + in_pixels(pixel) + ": " + finding.message;
    }
}

/// The user never sees the text that a PNG carries, so no finding points into it.
Draft parse_carried(std::string text, const std::string& file, const LoadOptions& options) {
    Draft draft = parse_draft(std::move(text), file, options);
    draft.format = "picture";
    draft.place_of = Draft().place_of;
    for (Finding& finding : draft.findings) finding.source.reset();
    return draft;
}

}  // namespace

Source parse_source(std::string bytes, const std::string& file, const LoadOptions& options) {
    if ((options.format && options.format != "legend") || !is_picture(bytes))
        return {parse_draft(std::move(bytes), file, options, xml_formats)};
    // An option for pictures asks for the pixels to be read.
    if (auto text = options.shape().empty() ? track_in_png(bytes) : std::nullopt)
        return {parse_carried(std::move(*text), file, options)};
    Source source;
    try {
        Image image = decode_image(bytes, file);
        PictureReading reading = options.legend ? read_painted(image, file, options)
                                                : read_picture(image, file, options.picture);
        suggest_finish(reading.frame, reading.draft);
        tell_places(reading.frame, reading.draft);
        source.draft = complete_draft(std::move(reading.draft), options);
        if (!options.legend && !is_ruled(reading.frame) && source.draft.has_errors())
            offer_colours(image, source.draft);
        source.underlay = underlay_of(std::move(image), reading.frame, source.draft);
    } catch (const InputError& error) {
        source.draft = {
            .file = file, .format = "picture", .readable = false, .findings = error.findings()};
    }
    return source;
}

Pictures with_pictures() {
    return {parse_source, draw::to_png, draw::to_pdf};
}

}  // namespace racetrack

// Computer drawings of a track, and what is read from them.
#pragma once

#include <gmock/gmock.h>

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "solver/engine/pictures.hpp"
#include "solver/io/load.hpp"
#include "tests/support/bitmaps.hpp"
#include "tests/vision/judge.hpp"

namespace racetrack::test {

using testing::findings_of;

inline const cv::Scalar black(0, 0, 0);
inline const cv::Scalar white(255, 255, 255);
inline const cv::Scalar red(230, 20, 20);
inline const cv::Scalar grass(30, 140, 50);
inline const cv::Scalar grey(120, 120, 120);
inline const cv::Scalar blue(20, 40, 230);

inline auto has_finding(const std::string& code) {
    return ::testing::Contains(::testing::Field(&Finding::code, code));
}

inline int optimum(const Draft& draft) {
    return static_cast<int>(testing::best_line(make_track(draft)).size()) - 1;
}

inline Draft read(const Image& image, const PictureOptions& options = {}) {
    return parse_source(to_bmp(image), "drawing", {.picture = options}).draft;
}

inline Image image_of(const cv::Mat& canvas) {
    return {canvas.cols, canvas.rows, {canvas.datastart, canvas.dataend}};
}

/// A wavy ring about (300,240). The angle 0 is on its right, and grows clockwise.
class Ring {
public:
    static constexpr double width = 50;

    Ring(const cv::Scalar& ground, int seed = 0, cv::LineTypes edges = cv::LINE_8)
        : canvas_(480, 600, CV_8UC3, ground), edges_(edges), phase_(seed) {}

    /// `out` pixels from the middle of the road.
    cv::Point at(double angle, double out = 0) const {
        const double radius = 170 + 14 * std::sin(3 * angle + phase_) + out;
        return {cvRound(300 + 1.2 * radius * std::cos(angle) - 0.2 * out * std::cos(angle)),
                cvRound(240 + radius * std::sin(angle))};
    }
    std::vector<cv::Point> lane(double out, double from = 0,
                                double to = 2 * std::numbers::pi) const {
        std::vector<cv::Point> points;
        for (int i = 0; i <= 200; ++i) points.push_back(at(std::lerp(from, to, i / 200.0), out));
        return points;
    }

    Ring& fill(const cv::Scalar& colour) {
        cv::fillPoly(canvas_, std::vector{lane(width / 2), lane(-width / 2)}, colour, edges_);
        return *this;
    }
    Ring& stroke(const std::vector<cv::Point>& points, const cv::Scalar& colour, int thickness) {
        cv::polylines(canvas_, points, false, colour, thickness, edges_);
        return *this;
    }
    Ring& outline(const cv::Scalar& colour, int thickness) {
        return stroke(lane(width / 2), colour, thickness)
            .stroke(lane(-width / 2), colour, thickness);
    }
    Ring& bar(double angle, const cv::Scalar& colour, int thickness = 5) {
        return stroke({at(angle, -width / 2), at(angle, width / 2)}, colour, thickness);
    }
    Ring& arrow(double from, double to, const cv::Scalar& colour) {
        cv::arrowedLine(canvas_, at(from), at(to), colour, 3, edges_, 0, 0.35);
        return *this;
    }

    Span line(double angle) const {
        const auto spot = [&](double out) {
            return Spot{1.0 * at(angle, out).x, 1.0 * at(angle, out).y};
        };
        return {spot(-width / 2), spot(width / 2)};
    }
    Image image() const { return image_of(canvas_); }

    /// The same track without a picture: from the angle 0, in squares of 10 pixels. Each wall is
    /// moved away from the road by `slack` pixels.
    Draft truth(bool is_clockwise, double slack = 0) const {
        const auto point = [](cv::Point pixel) {
            return round_to_point((pixel.x - 4.5) / 10, (pixel.y - 4.5) / 10);
        };
        Outline outline;
        for (const double out : {width / 2 + slack, -width / 2 - slack}) {
            std::ranges::transform(lane(out), std::back_inserter(outline.walls.emplace_back()),
                                   point);
        }
        return make_draft({.shape = outline,
                           .finish_line = Line::facing(point(at(0, -width)), point(at(0, width)),
                                                       {0, is_clockwise ? 1 : -1})});
    }

private:
    cv::Mat canvas_;
    cv::LineTypes edges_;
    double phase_;
};

inline const PictureOptions tens{.square_size = 10};

}  // namespace racetrack::test

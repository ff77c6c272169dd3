// A scan of plain paper has no ruling, so it is read as a drawing.
#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "solver/engine/pictures.hpp"
#include "solver/io/load.hpp"
#include "solver/vision/image/image.hpp"

namespace racetrack {
namespace {

/// An oval in a thin grey pen, 150 pixels from wall to wall, softened and grainy.
std::string scanned_oval(int seed) {
    constexpr int finer = 2;
    const cv::Scalar pen = cv::Scalar::all(60);
    cv::Mat3b page(finer * 1200, finer * 1600, cv::Vec3b::all(240));
    for (const cv::Size axes : {cv::Size(650, 475), cv::Size(500, 325)}) {
        cv::ellipse(page, cv::Point(800, 600) * finer, axes * finer, 0, 0, 360, pen, 5);
    }
    cv::line(page, cv::Point(145, 600) * finer, cv::Point(305, 600) * finer, pen, 5);
    cv::resize(page, page, page.size() / finer, 0, 0, cv::INTER_AREA);
    cv::GaussianBlur(page, page, {}, 0.7);
    cv::RNG random(seed);
    for (cv::Vec3b& shade : page) shade += cv::Vec3b::all(random.uniform(0, 9));
    return encode_jpeg({page.cols, page.rows, {page.datastart, page.dataend}});
}

TEST(Scan, AThinPenIsAWallAndNotTheRoad) {
    for (const int seed : {1, 2, 3}) {
        const Draft draft = parse_source(scanned_oval(seed), "scan").draft;
        ASSERT_FALSE(draft.has_errors()) << InputError(draft.file, draft.findings).what();
        EXPECT_EQ(draft.layout.outline()->walls.size(), 2);
    }
}

}  // namespace
}  // namespace racetrack

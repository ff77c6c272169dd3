#include "solver/vision/strokes.hpp"

#include <array>

#include "solver/vision/raster.hpp"

namespace racetrack::picture {
namespace {

/// Thinning leaves whiskers on a rough stroke. In squares.
constexpr double longest_whisker = 0.3;

/// Round the clock, from the right.
constexpr std::array<Vec, 8> neighbours{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

using Chain = std::vector<cv::Point>;

/// Ink, thinned to lines one pixel wide.
class Skeleton {
public:
    Skeleton(cv::Mat1b mask, double scale) : mask_(std::move(mask)), scale_(scale) {
        cv::rectangle(mask_, cv::Rect({0, 0}, mask_.size()), 0);
        cv::findNonZero(mask_, pixels_);
        thin();
        Chain whiskers;
        for (const Chain& chain : chains()) {
            if (is_end(chain.front()) == is_end(chain.back())) continue;
            if (static_cast<double>(chain.size()) > longest_whisker * scale_) continue;
            whiskers.insert(whiskers.end(), chain.begin() + (is_end(chain.front()) ? 0 : 1),
                            chain.end() - (is_end(chain.back()) ? 0 : 1));
        }
        erase(whiskers);
        thin();
    }

    std::vector<Stroke> strokes(int pen) const {
        std::vector<Stroke> strokes;
        for (const Chain& chain : chains()) {
            Stroke stroke{{}, is_end(chain.front()), is_end(chain.back()), pen};
            for (const cv::Point pixel : chain) stroke.points.push_back(to_spot(pixel, scale_));
            strokes.push_back(std::move(stroke));
        }
        return strokes;
    }

private:
    static cv::Point beside(cv::Point pixel, int way) {
        return {pixel.x + neighbours[way % 8].x, pixel.y + neighbours[way % 8].y};
    }
    bool has(cv::Point pixel, int way) const { return mask_(beside(pixel, way)) != 0; }
    int degree(cv::Point pixel) const {
        int count = 0;
        for (int way = 0; way < 8; ++way) count += has(pixel, way) ? 1 : 0;
        return count;
    }
    bool is_end(cv::Point pixel) const { return degree(pixel) == 1; }

    /// Whether the neighbours hang together without this pixel (Yokoi's number is 1).
    bool is_spare(cv::Point pixel) const {
        int arcs = 0;
        for (int way = 0; way < 8; way += 2) {
            arcs += !has(pixel, way) && (has(pixel, way + 1) || has(pixel, way + 2)) ? 1 : 0;
        }
        return arcs == 1 && !is_end(pixel);
    }

    void erase(const Chain& pixels) {
        for (const cv::Point pixel : pixels) mask_(pixel) = 0;
        std::erase_if(pixels_, [&](cv::Point pixel) { return mask_(pixel) == 0; });
    }

    /// Peels one side at a time, which never breaks a stroke. Blots too deep for a pen stay.
    void thin() {
        std::size_t before = 0;
        for (int round = 0; round < 4 * scale_ && before != pixels_.size(); ++round) {
            before = pixels_.size();
            for (const int way : {0, 4, 2, 6}) {
                Chain peel;
                for (const cv::Point pixel : pixels_) {
                    if (!has(pixel, way) && is_spare(pixel)) peel.push_back(pixel);
                }
                erase(peel);
            }
        }
    }

    Chain follow(cv::Point from, int way, cv::Mat1b& walked) const {
        Chain chain{from, beside(from, way)};
        while (chain.back() != from && degree(chain.back()) == 2) {
            const cv::Point here = chain.back();
            walked(here) = 1;
            int next = 0;
            while (!has(here, next) || beside(here, next) == chain[chain.size() - 2]) ++next;
            chain.push_back(beside(here, next));
        }
        return chain;
    }

    std::vector<Chain> chains() const {
        std::vector<Chain> chains;
        cv::Mat1b walked(mask_.size(), std::uint8_t{0});
        // What is left after the ends and the junctions are rings.
        for (const bool rings : {false, true}) {
            for (const cv::Point pixel : pixels_) {
                if (walked(pixel) != 0 || (degree(pixel) == 2) != rings) continue;
                walked(pixel) = 1;
                for (int way = 0; way < 8; ++way) {
                    if (has(pixel, way) && walked(beside(pixel, way)) == 0) {
                        chains.push_back(follow(pixel, way, walked));
                    }
                }
            }
        }
        return chains;
    }

    cv::Mat1b mask_;
    double scale_;
    Chain pixels_;
};

/// Grainy ink has pinholes, and each would become a loop.
cv::Mat1b without_pinholes(const cv::Mat1b& mask, double largest) {
    cv::Mat1i labels;
    cv::Mat1i stats;
    cv::Mat centres;
    cv::connectedComponentsWithStats(mask == 0, labels, stats, centres, 4);
    cv::Mat1b filled(mask.size());
    for (int i = 0; i < static_cast<int>(mask.total()); ++i) {
        filled(i) = mask(i) != 0 || stats(labels(i), cv::CC_STAT_AREA) <= largest ? 255 : 0;
    }
    return filled;
}

}  // namespace

std::vector<Stroke> trace_strokes(const Ink& ink) {
    const double scale = ink.pixels_per_square;
    const cv::Mat1b mask = view_of(ink.mask, ink.colours.height);
    return Skeleton(without_pinholes(mask, 0.06 * scale * scale), scale).strokes(0);
}

std::vector<Stroke> retraced(const std::vector<Stroke>& strokes, const Ink& ink, int pen) {
    cv::Mat1b mask(ink.colours.height, ink.colours.width, std::uint8_t{0});
    for (const Stroke& stroke : strokes) {
        for (const Spot spot : stroke.points) mask(to_pixel(spot, ink.pixels_per_square)) = 255;
    }
    return Skeleton(mask, ink.pixels_per_square).strokes(pen);
}

Curve centred(const Curve& ring, const Ink& ink) {
    const double scale = ink.pixels_per_square;
    const cv::Mat colours = view_of(ink.colours);
    const int reach = cvRound(scale / 4);
    const std::size_t count = ring.size() - 1;
    Curve result;
    cv::Mat sample;
    std::vector<double> profile;
    for (std::size_t i = 0; i < count; ++i) {
        const Spot across = Span{ring[(i + count - 2) % count], ring[(i + 2) % count]}.ahead();
        profile.clear();
        for (int step = -reach; step <= reach; ++step) {
            const Spot at = ring[i] * scale + across * step;
            cv::getRectSubPix(colours, {1, 1}, cv::Point2d(at.x, at.y), sample, CV_32F);
            profile.push_back(3 * 255 - sample.at<cv::Vec3f>(0).dot({1, 1, 1}));
        }
        const double floor = 0.3 * std::ranges::max(profile);
        double weight = 30;  // Where there is next to no ink, the point stays.
        double moment = 0;
        for (int step = -reach; step <= reach; ++step) {
            weight += std::max(0.0, profile[step + reach] - floor);
            moment += std::max(0.0, profile[step + reach] - floor) * step;
        }
        result.push_back(ring[i] + across * (std::clamp(moment / weight, -1.0, 1.0) / scale));
    }
    result.push_back(result.front());
    return result;
}

}  // namespace racetrack::picture

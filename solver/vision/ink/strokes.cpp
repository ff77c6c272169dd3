// From ink to the middle lines of its strokes.
#include <algorithm>
#include <array>
#include <utility>

#include "solver/vision/ink/ink.hpp"

namespace racetrack::picture {
namespace {

/// Thinning leaves whiskers on a rough stroke. In squares.
constexpr double longest_whisker = 0.3;

/// Round the clock, from the right.
const std::array<cv::Point, 8> steps_around{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

using Chain = std::vector<cv::Point>;

/// Ink, thinned to lines one pixel wide.
class Skeleton {
public:
    Skeleton(cv::Mat1b mask, double scale) : mask_(std::move(mask)), scale_(scale) {
        cv::rectangle(mask_, bounds_of(mask_), 0);
        cv::findNonZero(mask_, pixels_);
        thin();
        Chain whiskers;
        for (const Chain& chain : chains(10 * most_strokes)) {
            if (is_end(chain.front()) == is_end(chain.back())) continue;
            if (static_cast<double>(chain.size()) > longest_whisker * scale_) continue;
            whiskers.insert(whiskers.end(), chain.begin() + (is_end(chain.front()) ? 0 : 1),
                            chain.end() - (is_end(chain.back()) ? 0 : 1));
        }
        for (const cv::Point pixel : whiskers) mask_(pixel) = 0;
        thin();
    }

    std::vector<Stroke> strokes(int pen) const {
        std::vector<Stroke> strokes;
        for (const Chain& chain : chains(most_strokes)) {
            strokes.push_back({{}, is_end(chain.front()), is_end(chain.back()), pen});
            for (const cv::Point pixel : chain)
                strokes.back().points.push_back(to_spot(pixel, scale_));
        }
        return strokes;
    }

private:
    static cv::Point beside(cv::Point pixel, int way) { return pixel + steps_around[way % 8]; }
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

    /// Takes the spare pixels of both lists off one side, and adds their neighbours to `next`.
    void peel(int way, const Chain& edge, Chain& next, cv::Mat1b& is_listed) {
        Chain spare;
        const auto can_go = [&](cv::Point pixel) {
            return mask_(pixel) != 0 && !has(pixel, way) && is_spare(pixel);
        };
        std::ranges::copy_if(edge, std::back_inserter(spare), can_go);
        std::ranges::copy_if(next, std::back_inserter(spare), can_go);
        for (const cv::Point pixel : spare) mask_(pixel) = 0;
        for (const cv::Point pixel : spare) {
            for (const cv::Point step : steps_around) {
                if (mask_(pixel + step) != 0 && std::exchange(is_listed(pixel + step), 1) == 0)
                    next.push_back(pixel + step);
            }
        }
    }

    /// Peels one side at a time, which never breaks a stroke. Blots too deep for a pen stay.
    void thin() {
        // After the first round, only a pixel that lost a neighbour can have become spare.
        Chain edge = pixels_;
        cv::Mat1b is_listed(mask_.size(), std::uint8_t{0});
        for (int round = 0; round < 4 * scale_ && !edge.empty(); ++round) {
            Chain next;
            for (const int way : {0, 4, 2, 6}) peel(way, edge, next, is_listed);
            for (const cv::Point pixel : next) is_listed(pixel) = 0;
            edge = std::move(next);
        }
        std::erase_if(pixels_, [&](cv::Point pixel) { return mask_(pixel) == 0; });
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

    /// Stops once it has more than `most`: in a blot, every two neighbours are a chain.
    std::vector<Chain> chains(std::size_t most) const {
        std::vector<Chain> chains;
        cv::Mat1b walked(mask_.size(), std::uint8_t{0});
        // What is left after the ends and the junctions are rings.
        for (const bool rings : {false, true}) {
            for (const cv::Point pixel : pixels_) {
                if (chains.size() > most) return chains;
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

/// Moves each point by up to a pixel, to the middle of the ink under it. Open ends stay.
Curve centred(const Curve& curve, const Ink& ink) {
    const double scale = ink.pixels_per_square;
    const int reach = cvRound(scale / 4);
    const std::size_t count = curve.size() - 1;
    const bool is_ring = curve.front() == curve.back();
    Curve result = curve;
    cv::Mat sample;
    std::vector<double> profile;
    for (std::size_t i = is_ring ? 0 : 2; i + (is_ring ? 0 : 2) < count; ++i) {
        const Spot across = Span{curve[(i + count - 2) % count], curve[(i + 2) % count]}.ahead();
        profile.clear();
        for (int step = -reach; step <= reach; ++step) {
            const Spot at = curve[i] * scale + across * step;
            cv::getRectSubPix(ink.colours, {1, 1}, cv::Point2d(at.x, at.y), sample, CV_32F);
            profile.push_back(3 * 255 - sample.at<cv::Vec3f>(0).dot({1, 1, 1}));
        }
        const double floor = 0.3 * std::ranges::max(profile);
        double weight = 30;  // Where there is next to no ink, the point stays.
        double moment = 0;
        for (int step = -reach; step <= reach; ++step) {
            weight += std::max(0.0, profile[step + reach] - floor);
            moment += std::max(0.0, profile[step + reach] - floor) * step;
        }
        result[i] = curve[i] + across * (std::clamp(moment / weight, -1.0, 1.0) / scale);
    }
    if (is_ring) result.back() = result.front();
    return result;
}

}  // namespace

std::vector<Stroke> trace_strokes(const Ink& ink) {
    const double scale = ink.pixels_per_square;
    // Grainy ink has pinholes, and each would become a loop.
    const cv::Mat1b bare = ink.mask == 0;
    const cv::Mat1b paper = parts_with(bare, bare, static_cast<int>(0.06 * scale * scale) + 1, 4);
    return Skeleton(~paper, scale).strokes(0);
}

std::vector<Stroke> retraced(const std::vector<Stroke>& strokes, const Ink& ink, int pen) {
    cv::Mat1b mask(ink.mask.size(), 0);
    for (const Stroke& stroke : strokes) {
        for (const Spot spot : stroke.points) mask(ink.pixel_at(spot)) = 255;
    }
    return Skeleton(mask, ink.pixels_per_square).strokes(pen);
}

Curve refined(const Curve& curve, const Ink& ink, int reach, double tolerance) {
    return simplified(smoothed(centred(smoothed(curve, reach), ink), reach), tolerance);
}

}  // namespace racetrack::picture

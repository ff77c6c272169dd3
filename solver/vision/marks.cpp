#include "solver/vision/marks.hpp"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace racetrack::picture {
namespace {

// In squares.
constexpr double rim_width = 0.25;
constexpr double line_width = 0.22;
constexpr double farthest_beside = 5;
/// Enough to join the halves of a stroke that crosses a line.
constexpr double widest_mark_break = 0.55;

/// The runs of points that `keeps` lets pass.
template <class Keeps>
std::vector<Curve> runs_of(const Curve& curve, const Keeps& keeps) {
    std::vector<Curve> runs(1);
    for (const Spot spot : curve) {
        if (keeps(spot)) {
            runs.back().push_back(spot);
        } else if (!runs.back().empty()) {
            runs.emplace_back();
        }
    }
    std::erase_if(runs, [](const Curve& run) { return run.size() < 2; });
    return runs;
}

bool ends_near(const Curve& piece, const Curve& other) {
    const double reach =
        static_cast<double>(other.size()) / 4 + widest_mark_break;  // Spares the search.
    return std::ranges::any_of(std::array{piece.front(), piece.back()}, [&](Spot end) {
        return (end - other.front()).length() < reach &&
               nearest_on(other, end).distance < widest_mark_break;
    });
}

}  // namespace

std::vector<Spot> Mark::points() const {
    std::vector<Spot> all;
    for (const Curve& piece : pieces) all.insert(all.end(), piece.begin(), piece.end());
    return all;
}

double Mark::length() const {
    double sum = 0;
    for (const Curve& piece : pieces) sum += length_of(piece);
    return sum;
}

std::vector<Mark> find_pieces(const std::vector<Stroke>& strokes, const Region& road) {
    std::vector<Mark> pieces;
    const auto is_kept = [&](Spot spot) {
        const double distance = road.nearest_rim(spot).first.distance;
        return distance > rim_width && (distance < farthest_beside || road.contains(spot));
    };
    for (const Stroke& stroke : strokes) {
        for (Curve& run : runs_of(smoothed(stroke.points, 2), is_kept)) {
            const bool is_on_road = road.contains(run.front());
            pieces.push_back({{std::move(run)}, stroke.pen, is_on_road});
        }
    }
    return pieces;
}

std::vector<Mark> gather_marks(const std::vector<Mark>& pieces, const std::vector<Span>& lines) {
    const auto is_off_lines = [&](Spot spot) {
        return std::ranges::none_of(
            lines, [&](const Span& line) { return line.distance_to(spot) < line_width; });
    };
    std::vector<Mark> parts;
    for (const Mark& piece : pieces) {
        for (Curve& run : runs_of(piece.pieces[0], is_off_lines)) {
            parts.push_back({{std::move(run)}, piece.pen, piece.is_on_road});
        }
    }
    boost::disjoint_sets_with_storage<> sets(parts.size());
    for (std::size_t a = 0; a < parts.size(); ++a) {
        for (std::size_t b = 0; b < parts.size(); ++b) {
            if (parts[a].pen == parts[b].pen && parts[a].is_on_road == parts[b].is_on_road &&
                ends_near(parts[a].pieces[0], parts[b].pieces[0])) {
                sets.union_set(a, b);
            }
        }
    }
    std::map<std::size_t, std::size_t> mark_of_set;
    std::vector<Mark> marks;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto [entry, is_new] = mark_of_set.emplace(sets.find_set(i), marks.size());
        if (is_new) marks.push_back({{}, parts[i].pen, parts[i].is_on_road});
        marks[entry->second].pieces.push_back(std::move(parts[i].pieces[0]));
    }
    return marks;
}

}  // namespace racetrack::picture

#include "solver/engine/bench/figures.hpp"

#include <array>
#include <boost/math/statistics/linear_regression.hpp>
#include <cmath>

#include "solver/draw/viewport.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack::bench {
namespace {

constexpr double left = 72;
constexpr double right = 720;
constexpr double top = 14;
constexpr double bottom = 330;

/// Counts are linear. The other scales have a tick at each power of ten, and percent one at 0 too.
class Axis {
public:
    Axis(Scale scale, const std::vector<Series>& all, double Datum::* member, double from,
         double to)
        : scale_(scale), from_(from), to_(to) {
        std::vector<double> values;
        if (scale == Scale::count || scale == Scale::percent) values.push_back(0);
        for (const Series& series : all) {
            for (const Datum& datum : series.data) values.push_back(scaled(datum.*member));
        }
        const auto [least, most] = std::ranges::minmax(values);
        if (scale == Scale::count) step_ = draw::round_step(most / 6);
        // Wide enough for two ticks, but no wider: most of a decade may be empty.
        const double margin = scale == Scale::count ? 0 : 0.12;
        least_ = least / step_ - margin;
        most_ = most / step_ + 0.12;
        if (std::floor(most_) <= std::ceil(least_)) most_ = std::ceil(least_) + 1;
    }

    double at(double value) const { return place(scaled(value) / step_); }

    template <class Visit>
    void for_each_tick(Visit visit) const {
        for (int tick = static_cast<int>(std::ceil(least_)); tick <= most_; ++tick) {
            visit(place(tick), label(tick));
        }
    }

private:
    double scaled(double value) const {
        if (scale_ == Scale::count) return value;
        if (scale_ == Scale::percent)
            return value < 1 ? std::max(value, 0.0) : 1 + std::log10(value);
        if (scale_ == Scale::nodes) return std::log10(std::max(value, 1.0));
        return std::log10(std::max(value, scale_ == Scale::gap ? 1e-12 : 1e-6));
    }
    double place(double tick) const {
        return std::lerp(from_, to_, (tick - least_) / (most_ - least_));
    }
    std::string label(int tick) const {
        const auto power = [](int exponent) {
            return grouped(fmt::format("{:.0f}", std::pow(10, exponent)));
        };
        if (scale_ == Scale::count) return std::to_string(tick * step_);
        if (scale_ == Scale::nodes) return tick < 6 ? power(tick) : power(tick - 6) + " M";
        if (scale_ == Scale::percent) return tick == 0 ? "optimal" : power(tick - 1) + "%";
        if (scale_ == Scale::gap) return fmt::format("{:g}", std::pow(10, tick));
        if (tick >= 0) return power(tick) + " s";
        return tick >= -3 ? power(tick + 3) + " ms" : power(tick + 6) + " µs";
    }

    Scale scale_;
    double from_;
    double to_;
    int step_ = 1;
    double least_ = 0;
    double most_ = 1;
};

// Shapes tell series apart where colours do not.
std::string marker(std::size_t index, bool is_hollow, double x, double y, std::string_view tip) {
    constexpr std::array shapes{"m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0",
                                "m-3.2-3.2h6.4v6.4h-6.4z", "m0-4.2l4.2 7.4h-8.4z",
                                "m0-4.4l4.4 4.4l-4.4 4.4l-4.4-4.4z", "m0 4.2l4.2-7.4h-8.4z"};
    return fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}{}">{}</path>)",
                       is_hollow ? "hollow" : "solid", x, y, shapes[index % shapes.size()],
                       tip.empty() ? "" : "<title>" + as_html(tip) + "</title>");
}

/// The least-squares line through marks that are sorted by x.
std::string trend(const std::vector<Datum>& marks) {
    const double first = marks.front().x;
    const double last = marks.back().x;
    if (first == last) return "";
    std::vector<double> xs;
    std::vector<double> ys;
    for (const Datum& mark : marks) {
        xs.push_back(mark.x);
        ys.push_back(mark.y);
    }
    const auto [base, slope] = boost::math::statistics::simple_ordinary_least_squares(xs, ys);
    return fmt::format(R"(<path class="trend" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", first,
                       base + slope * first, last, base + slope * last);
}

std::string steps(const std::vector<Datum>& marks, double from_y, double to_x) {
    std::string path = fmt::format("M{:.1f} {:.1f}", marks.front().x, from_y);
    for (const Datum& mark : marks) path += fmt::format("H{:.1f}V{:.1f}", mark.x, mark.y);
    return fmt::format(R"(<path class="steps" d="{}H{:.1f}"/>)", path, to_x);
}

std::string plot(const Series& series, Joint joint, const Axis& x, const Axis& y) {
    if (series.data.empty()) return "";
    std::vector<Datum> marks = series.data;
    for (Datum& mark : marks) mark = {x.at(mark.x), y.at(mark.y), mark.tip};
    std::ranges::stable_sort(marks, {}, &Datum::x);
    std::string svg;
    if (joint == Joint::trend) svg = trend(marks);
    if (joint == Joint::steps) svg = steps(marks, bottom, right);
    if (joint == Joint::descent) svg = steps(marks, top, marks.back().x);
    for (const Datum& mark : marks) {
        svg += marker(series.index, series.is_hollow, mark.x, mark.y, mark.tip);
    }
    return fmt::format(R"(<g class="series s{}">{}</g>)", series.index, svg);
}

}  // namespace

std::string Chart::svg() const {
    if (std::ranges::all_of(series, [](const Series& each) { return each.data.empty(); })) {
        return "<p><em>No run gave a result for this chart.</em></p>";
    }
    const Axis x(x_scale, series, &Datum::x, left, right);
    const Axis y(y_scale, series, &Datum::y, bottom, top);
    std::string svg = fmt::format(
        R"(<svg class="chart" viewBox="0 0 760 380" role="img" aria-label="{} against {}">)",
        y_title, x_title);
    svg += fmt::format(R"(<path class="frame" d="M{} {}H{}V{}H{}z"/>)", left, top, right, bottom,
                       left);
    x.for_each_tick([&](double at, const std::string& label) {
        svg += fmt::format(R"(<path class="rule" d="M{0:.1f} {1}V{2}"/>)"
                           R"(<text x="{0:.1f}" y="{3}" text-anchor="middle">{4}</text>)",
                           at, top, bottom, bottom + 20, label);
    });
    y.for_each_tick([&](double at, const std::string& label) {
        svg += fmt::format(R"(<path class="rule" d="M{0} {1:.1f}H{2}"/>)"
                           R"(<text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4}</text>)",
                           left, at, right, left - 9, label);
    });
    svg += fmt::format(
        R"(<text x="{}" y="374" text-anchor="middle">{}</text>)"
        R"svg(<text transform="rotate(-90)" x="{}" y="12" text-anchor="middle">{}</text>)svg",
        (left + right) / 2, x_title, -(top + bottom) / 2, y_title);
    for (const Series& each : series) svg += plot(each, joint, x, y) + '\n';
    return svg + "</svg>";
}

std::string marker_svg(std::size_t index, bool is_hollow) {
    return fmt::format(R"(<svg class="s{}" width="14" height="14" viewBox="-6 -6 12 12">{}</svg>)",
                       index, marker(index, is_hollow, 0, 0, ""));
}

}  // namespace racetrack::bench

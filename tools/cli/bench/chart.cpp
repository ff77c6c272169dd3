#include "cli/bench/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/wording.hpp"
#include "racetrack/draw/viewport.hpp"
#include "racetrack/track/printable.hpp"

namespace racetrack::cli::bench {
namespace {

constexpr double left = 72;
constexpr double right = 720;
constexpr double top = 14;
constexpr double bottom = 330;

/// Spans its values with round ticks: powers of ten for nodes and seconds.
class Axis {
public:
    Axis(Scale scale, const std::vector<Series>& all, double Datum::* member, double from,
         double to)
        : scale_(scale), from_(from), to_(to) {
        std::vector<double> values;
        if (!is_logarithmic()) values.push_back(0);
        for (const Series& series : all) {
            for (const Datum& datum : series.data) values.push_back(scaled(datum.*member));
        }
        const auto [least, most] = std::ranges::minmax(values);
        if (!is_logarithmic()) step_ = draw::round_step((most - least) / 6);
        first_ = static_cast<int>(std::floor(least / step_));
        last_ = std::max(first_ + 1, static_cast<int>(std::ceil(most / step_)));
    }

    double at(double value) const { return place(scaled(value) / step_); }

    template <class Visit>
    void for_each_tick(Visit visit) const {
        for (int tick = first_; tick <= last_; ++tick) visit(place(tick), label(tick));
    }

private:
    bool is_logarithmic() const { return scale_ == Scale::nodes || scale_ == Scale::seconds; }
    double scaled(double value) const {
        return is_logarithmic() ? std::log10(std::max(value, 1e-6)) : value;
    }
    double place(double tick) const {
        return std::lerp(from_, to_, (tick - first_) / (last_ - first_));
    }
    std::string label(int tick) const {
        const auto power = [](int exponent) {
            return grouped(fmt::format("{:.0f}", std::pow(10, exponent)));
        };
        if (scale_ == Scale::nodes) return power(tick);
        if (scale_ != Scale::seconds) {
            return fmt::format("{}{}", tick * step_, scale_ == Scale::percent ? "%" : "");
        }
        if (tick >= 0) return power(tick) + " s";
        return tick >= -3 ? power(tick + 3) + " ms" : power(tick + 6) + " µs";
    }

    Scale scale_;
    double from_;
    double to_;
    int step_ = 1;
    int first_ = 0;
    int last_ = 1;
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

std::string plot(Series series, Joint joint, const Axis& x, const Axis& y) {
    if (series.data.empty()) return "";
    std::ranges::stable_sort(series.data, {}, &Datum::x);
    std::string line;
    std::string markers;
    for (const Datum& datum : series.data) {
        if (joint == Joint::steps) {
            if (line.empty()) line = fmt::format("M{:.1f} {}", x.at(datum.x), bottom);
            line += fmt::format("H{:.1f}V{:.1f}", x.at(datum.x), y.at(datum.y));
        } else if (joint == Joint::line) {
            line += fmt::format("{}{:.1f} {:.1f}", line.empty() ? 'M' : 'L', x.at(datum.x),
                                y.at(datum.y));
        }
        markers += marker(series.index, series.is_hollow, x.at(datum.x), y.at(datum.y), datum.tip);
    }
    if (joint == Joint::steps) line += fmt::format("H{}", right);
    return fmt::format(R"(<g class="series s{}"><path class="{}" d="{}"/>{}</g>)", series.index,
                       joint == Joint::steps ? "steps" : "trend", line, markers);
}

}  // namespace

std::string as_html(std::string_view text) {
    std::string html;
    for (const char next : printable(text)) {
        if (std::string_view("&<>\"'").find(next) == std::string_view::npos) {
            html += next;
        } else {
            html += fmt::format("&#{};", static_cast<int>(next));
        }
    }
    return html;
}

std::string Chart::svg() const {
    if (std::ranges::all_of(series, [](const Series& each) { return each.data.empty(); })) {
        return "<p><em>No run gave a result for this chart.</em></p>";
    }
    const Axis x(x_scale, series, &Datum::x, left, right);
    const Axis y(y_scale, series, &Datum::y, bottom, top);
    std::string svg = fmt::format(
        R"(<svg class="chart" viewBox="0 0 760 380" role="img" aria-label="{} against {}">)",
        y_title, x_title);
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

}  // namespace racetrack::cli::bench

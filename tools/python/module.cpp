// racetrack._engine: the engine's calls, with options as text and results as JSON. The package's
// Python gives them their types.
#include <png.h>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <future>
#include <nlohmann/json.hpp>

#include "solver/engine/learning/environment.hpp"
#include "solver/engine/system.hpp"
#include "solver/engine/text.hpp"

namespace racetrack {
namespace {

namespace py = pybind11;

/// Runs `work` without the GIL, and on another thread, as only this one can hear of Ctrl-C.
template <class Work>
auto interruptibly(Control control, Work work) {
    const std::stop_source stopper;
    control.stop = stopper.get_token();
    const py::gil_scoped_release unlocked;
    auto result = std::async(std::launch::async, [&] {
        const Heeding heeding([&] {
            if (control.stop.stop_requested()) throw LimitReached(Limit::stopped);
        });
        return work(control);
    });
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        const py::gil_scoped_acquire locked;
        if (PyErr_CheckSignals() == 0) continue;
        stopper.request_stop();
        throw py::error_already_set();
    }
    return result.get();
}

/// The same for work that has no limits and gives a file.
py::bytes bytes_from(const std::function<std::string()>& work) {
    return interruptibly({}, [&](const Control& /*control*/) { return work(); });
}

struct Result {
    std::string json;
    std::string headline;
    std::function<File(const PictureFormat&)> draw;
    std::string table;
};

/// A track's file as it was when loaded. Each call reads it under its own options.
struct Document {
    Input input;
    std::shared_ptr<Engine> engine = std::make_shared<Engine>(EngineSetup{with_pictures()});
};

/// A call on a document. Declare the options of its request, then `run`.
struct Call {
    Call(const Document& document, const Settings& given)
        : engine(document.engine), track{document.input}, settings(given) {}

    template <class Work>
    auto run(Work work) {
        control.declare(options);
        track.options.declare(options);
        for (const auto& [name, value] : settings) options.set(name, value);
        return interruptibly(control, work);
    }

    TrackHandle open() const { return engine->open(track); }

    void give_track(auto& request) const { request.track = open(); }
    void give_track(CheckRequest& request) const {
        request.track = std::make_shared<Reading>(engine->read(track));
    }
    void give_track(DuelRequest& request) {
        request.starts.take_start(track.options, 0);
        request.track = open();
    }

    std::shared_ptr<Engine> engine;
    TrackRequest track;
    const Settings& settings;
    Options options;
    Control control;
};

template <class Subject>
Result result_of(Subject subject, const std::shared_ptr<Engine>& painter) {
    Result result{to_line(json_of(subject)), headline(subject)};
    if constexpr (std::is_same_v<Subject, PolicyResult>) result.table.swap(subject.table);
    if constexpr (std::is_same_v<Subject, DuelResult>) {
        if (!subject.match) return result;
    }
    result.draw = [painter, kept = std::move(subject)](const PictureFormat& format) {
        return painter->draw(kept, format);
    };
    return result;
}

/// Once the request's options are declared.
Result answer(Call& call, auto& request) {
    return call.run([&](const Control& control) {
        call.give_track(request);
        return result_of(call.engine->run(request, control), call.engine);
    });
}

template <class Request>
Result ask(Call& call) {
    Request request;
    if constexpr (requires { request.declare(call.options); }) request.declare(call.options);
    return answer(call, request);
}

Result ask_solve(Call& call) {
    SolveRequest request;
    request.strategy.declare(call.options, false);
    return answer(call, request);
}

Result ask_policy(Call& call) {
    PolicyRequest request;
    request.declare(call.options);
    call.options.add("places", request.is_for_picture, types::on_off(), "For its picture");
    call.options.add("table", request.table_type, types::word({"npy"}), "List every state");
    call.track.options.is_for_planning = true;
    return answer(call, request);
}

PictureFormat picture_format(const std::string& type) {
    PictureFormat format;
    Options().add("type", format.type, types::word(picture_types), "").set(type);
    return format;
}

using StateTuple = std::tuple<int, int, int, int, Stage, int>;

StateTuple as_tuple(const State& state) {
    return {state.at.x, state.at.y, state.velocity.x, state.velocity.y, state.stage, state.wait};
}

std::array<int, 4> as_corners(const Box& box) {
    return {box.min.x, box.min.y, box.max.x, box.max.y};
}

/// Hands the rows, which are made of whole numbers, to NumPy without a copy.
template <class Row>
py::array_t<int> as_array(std::vector<Row> rows) {
    static_assert(std::has_unique_object_representations_v<Row>);
    const py::capsule owner(new std::vector<Row>(std::move(rows)),
                            [](void* held) { delete static_cast<std::vector<Row>*>(held); });
    const auto& kept = *owner.get_pointer<std::vector<Row>>();
    return py::array_t<int>({kept.size(), sizeof(Row) / sizeof(int)},
                            reinterpret_cast<const int*>(kept.data()), owner);
}

py::array_t<std::uint8_t> pixels_of(const std::string& png) {
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&image, png.data(), png.size()) != 0) {
        image.format = PNG_FORMAT_RGB;
        py::array_t<std::uint8_t> pixels({image.height, image.width, png_uint_32{3}});
        const png_color white{255, 255, 255};
        if (png_image_finish_read(&image, &white, pixels.mutable_data(), 0, nullptr) != 0)
            return pixels;
    }
    throw std::runtime_error(image.message);
}

/// A track under one set of options.
struct Model {
    TrackHandle open;
};

void bind_model(py::module_& module) {
    py::class_<Model>(module, "Model")
        .def("about",
             [](const Model& self) { return to_line(about(*self.open, self.open->track)); })
        .def("starts",
             [](const Model& self) {
                 std::vector<StateTuple> all;
                 for (const State& start : self.open->referee.starts())
                     all.push_back(as_tuple(start));
                 return all;
             })
        .def("road",
             [](const Model& self) {
                 std::vector<Vec> nodes;
                 self.open->track.road.nodes.for_each([&](Vec node) { nodes.push_back(node); });
                 return as_array(std::move(nodes));
             })
        .def("boxes",
             [](const Model& self) {
                 const Layout& layout = self.open->track;
                 return std::map<std::string, std::array<int, 4>>{
                     {"track", as_corners(layout.bounds())},
                     {"finish", as_corners(self.open->referee.course().finish().bounds)},
                     {"nodes", as_corners(nodes_within_reach(layout))},
                     {"velocities", as_corners(velocities_within_reach(layout))}};
             })
        .def("last_stage", [](const Model& self) { return self.open->referee.course().finished(); })
        .def("successors",
             [](const Model& self, int x, int y, int vx, int vy, int stage, int wait) {
                 std::vector<std::tuple<Action, StateTuple, bool, bool>> all;
                 // A negative stage wraps round to one that the engine refuses.
                 for (const auto& [action, verdict] :
                      successors(*self.open, {{x, y}, {vx, vy}, static_cast<Stage>(stage), wait})) {
                     all.emplace_back(action, as_tuple(verdict.next),
                                      verdict.outcome == Outcome::finish,
                                      verdict.outcome == Outcome::stop);
                 }
                 return all;
             })
        .def("text",
             [](const Model& self, int x, int y) {
                 const Track& track = self.open->track;
                 draw::TextPicture picture(track, track.road,
                                           draw::TextPicture::window_for(track.road), 0);
                 picture.mark({x, y}, "@", draw::Tint::plain);
                 return picture.to_string(false);
             })
        .def("draw", [](const Model& self, const std::vector<std::pair<int, int>>& nodes,
                        const std::string& type) {
            Trail trail{self.open};
            for (const auto& [x, y] : nodes) trail.nodes.push_back({x, y});
            return bytes_from(
                [&] { return Engine({with_pictures()}).draw(trail, picture_format(type)).bytes; });
        });
}

/// The observations, rewards, terminations, truncations, outcomes and masks of all cars.
py::tuple observe(const Environment& environment) {
    const auto cars = environment.cars();
    const auto column = [&]<class Value>(Value Environment::Car::* member) {
        py::array_t<Value> values(std::ssize(cars));
        std::ranges::transform(cars, values.mutable_data(), member);
        return values;
    };
    py::array_t<int> states({std::ssize(cars), py::ssize_t{5}});
    int* next = states.mutable_data();
    for (const Environment::Car& car : cars) {
        const auto& [at, velocity, stage, wait] = car.state;
        for (const int part : {at.x, at.y, velocity.x, velocity.y, static_cast<int>(stage)})
            *next++ = part;
    }
    py::array_t<std::int8_t> masks({std::ssize(cars), py::ssize_t{action_count}});
    environment.mark_legal({masks.mutable_data(), static_cast<std::size_t>(masks.size())});
    return py::make_tuple(
        states, column(&Environment::Car::reward), column(&Environment::Car::is_terminated),
        column(&Environment::Car::is_truncated), column(&Environment::Car::outcome), masks);
}

using Actions = py::array_t<std::int64_t, py::array::c_style>;

std::span<const std::int64_t> as_span(const Actions& actions) {
    return {actions.data(), static_cast<std::size_t>(actions.size())};
}

template <class Value>
py::array_t<Value> as_column(const std::vector<Value>& values) {
    return py::array_t<Value>(std::ssize(values), values.data());
}

void bind_environment(py::module_& module) {
    py::class_<Environment>(module, "Environment")
        .def("crash_cost", &Environment::crash_cost)
        .def("model", [](const Environment& self) { return Model{self.track()}; })
        .def("reset",
             [](Environment& self, std::uint64_t seed) {
                 self.reset(seed);
                 return observe(self);
             })
        .def("step", [](Environment& self, const Actions& actions) {
            self.step(as_span(actions));
            return observe(self);
        });

    py::class_<Oracle>(module, "Oracle")
        .def("regrets",
             [](const Oracle& self, const Environment& environment, const Actions& actions) {
                 return as_column(self.regrets(environment, as_span(actions)));
             })
        .def("best_actions", [](const Oracle& self, const Environment& environment) {
            return as_column(self.best_actions(environment));
        });
}

void bind_document(py::module_& module) {
    py::class_<Result>(module, "Result")
        .def_readonly("json", &Result::json)
        .def_readonly("headline", &Result::headline)
        .def("table", [](const Result& self) { return py::bytes(self.table); })
        .def("draw", [](const Result& self, const std::string& type) {
            if (!self.draw) throw RequestError("there is no race to draw");
            return bytes_from([&] { return self.draw(picture_format(type)).bytes; });
        });

    py::class_<Document> document(module, "Document");
    document.def(py::init([](std::string file, std::optional<std::string> bytes) {
        return Document{{std::move(file), std::move(bytes)}};
    }));
    const auto def = [&](const char* name, auto work) {
        document.def(name, [work](const Document& self, const Settings& settings) {
            Call call(self, settings);
            return work(call);
        });
    };
    def("solve", ask_solve);
    def("analyze", ask<AnalyzeRequest>);
    def("check", ask<CheckRequest>);
    def("duel", ask<DuelRequest>);
    def("policy", ask_policy);
    def("model", [](Call& call) {
        return call.run([&](const Control& /*control*/) { return Model{call.open()}; });
    });
    def("moves_to_finish", [](Call& call) {
        return as_array(call.run(
            [&](const Control& control) { return moves_to_finish(*call.open(), control); }));
    });
    def("environment", [](Call& call) {
        Environment::Setup setup;
        setup.declare(call.options);
        call.track.options.is_for_planning = true;
        return call.run(
            [&](const Control& control) { return Environment(call.open(), setup, control); });
    });
    def("oracle", [](Call& call) {
        call.track.options.is_for_planning = true;
        return call.run(
            [&](const Control& control) { return std::make_unique<Oracle>(call.open(), control); });
    });
}

void raise_in_python(std::exception_ptr thrown) {
    const auto raise = [] {
        const py::object error =
            py::module_::import("racetrack.errors").attr("error_of")(to_line(failure_in_hand()));
        py::set_error(py::type::of(error), error);
    };
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const RequestError&) {
        raise();
    } catch (const InputError&) {
        raise();
    } catch (const LimitReached&) {
        raise();
    }
}

}  // namespace
}  // namespace racetrack

PYBIND11_MODULE(_engine, module) {
    using namespace racetrack;
    py::register_local_exception_translator(raise_in_python);
    bind_model(module);
    bind_environment(module);
    bind_document(module);
    module.def("pixels_of", pixels_of);
    module.def("read_file",
               [](const std::string& file) { return bytes_from([&] { return read_file(file); }); });
}

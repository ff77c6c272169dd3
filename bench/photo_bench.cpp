// From the bytes of a JPEG file to walls, a finish and a direction.
#include "bench/workloads.hpp"
#include "solver/io/file_io.hpp"
#include "solver/vision/picture.hpp"

namespace racetrack::bench {

void add_photo_benchmarks() {
    for (const std::string name : {"biro-12", "marker-14", "pencil-13", "scan-11"}) {
        add("photo/" + name, [name](benchmark::State& state) {
            const std::string file = RACETRACK_SOURCE_DIR "/tests/cases/photos/" + name + ".jpg";
            const std::string bytes = read_file(file);
            for (auto _ : state) {
                const Image image = decode_image(bytes, file);
                state.counters["pixels"] = image.width * image.height;
                if (read_picture(image, file).draft.has_errors()) state.SkipWithError("refused");
            }
        });
    }
}

}  // namespace racetrack::bench

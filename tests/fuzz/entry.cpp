// What libFuzzer calls. RACETRACK_FUZZ_TARGET names the parser.
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "tests/fuzz/targets.hpp"

namespace {

racetrack::fuzz::Target chosen_target() {
    const char* name = std::getenv("RACETRACK_FUZZ_TARGET");
    for (const auto& target : racetrack::fuzz::targets()) {
        if (name != nullptr && target.name == name) return target;
    }
    throw std::invalid_argument("set RACETRACK_FUZZ_TARGET to a folder of tests/fuzz/inputs");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const racetrack::fuzz::Target target = chosen_target();
    target.accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}

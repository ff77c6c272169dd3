# pip builds this, with the settings of pyproject.toml.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
pybind11_add_module(_engine NO_EXTRAS module.cpp)
# As for the program: the work is done in the library.
target_compile_options(_engine PRIVATE -O1)
target_link_libraries(_engine PRIVATE racetrack_pictures nlohmann_json::nlohmann_json)
install(TARGETS _engine DESTINATION racetrack COMPONENT python)

cmake_minimum_required(VERSION 3.25)
project(sunfield VERSION 0.2.0 DESCRIPTION "Sunlit 3D sites from building footprints" LANGUAGES CXX)

option(SUNFIELD_TESTS "Build the tests" OFF)
option(SUNFIELD_FUZZ "Build the fuzzer, which needs Clang" OFF)
option(SUNFIELD_WINDOW "Build the desktop window, which needs GLFW and Dear ImGui" ON)
option(SUNFIELD_PYTHON "Build the Python module, which needs pybind11" OFF)
option(SUNFIELD_WEB "Build the viewer for web pages, which needs Emscripten" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    # ccache makes a build after a change of branch, or in a new folder, quick. It needs these options to cache
    # files that use precompiled headers, and to share them between checkouts.
    find_program(CCACHE ccache)
    if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
            CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
    endif()
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict) # GCC 12 warns inside std::string (its bug 105329).
endif()

find_package(PkgConfig REQUIRED)
foreach(package absl cereal CLI11 embree EXPAT fmt GDAL GEOS glm meshoptimizer nlohmann_json OpenEXR PROJ simdjson TBB Threads tomlplusplus ZLIB)
    find_package(${package} REQUIRED)
endforeach()
foreach(module egl glesv2 glib-2.0 glu libseccomp pangocairo)
    pkg_check_modules(${module} REQUIRED IMPORTED_TARGET ${module})
endforeach()
find_path(BOOST_HEADERS boost/polygon/voronoi.hpp REQUIRED)
find_path(DRACO_HEADERS draco/compression/decode.h REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED) # Its CMake files name their targets differently in each version.
find_library(ASSIMP_LIBRARY assimp REQUIRED) # conda-forge describes it to pkg-config wrongly.

# One library for each folder of src/, so that each sees only the packages that it is meant to use.
function(sunfield_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
    add_library(sunfield_${name} STATIC ${sources})
    target_include_directories(sunfield_${name} PRIVATE src)
    target_link_libraries(sunfield_${name} ${ARGN})
    # The installed library is a shared one.
    set_target_properties(sunfield_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(sunfield_${name} PRIVATE -fno-semantic-interposition)
endfunction()

# GCC vectorises the inner loops of these files only with such options. They hold in every build, since without
# inlining a study takes a quarter of an hour under the sanitizers.
function(sunfield_vectorise)
    foreach(source IN LISTS ARGN)
        if(NOT EXISTS ${PROJECT_SOURCE_DIR}/src/${source})
            message(FATAL_ERROR "src/${source} is to be vectorised, but has been moved or removed.")
        endif()
        set_source_files_properties(src/${source}
            PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math;-fopenmp-simd" SKIP_PRECOMPILE_HEADERS ON)
    endforeach()
endfunction()

sunfield_vectorise(site/cover.cpp render/buildings/small_triangle_cull.cpp trace/beam.cpp trace/fan.cpp
    study/solar/irradiation.cpp study/solar/pv.cpp study/sunlight/sky_view.cpp
    study/heat/energy_balance.cpp study/heat/utci.cpp study/heat/views.cpp flow/heat_transport.cpp
    flow/flow_solver.cpp flow/momentum.cpp flow/pressure.cpp flow/transport.cpp flow/turbulence.cpp)

# Parsing these takes half the time of an average file, in the build and in the lint.
set(common_headers <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <string>
    <vector> <fmt/format.h> <glm/glm.hpp>)

sunfield_layer(core PUBLIC fmt::fmt glm::glm Threads::Threads)
target_include_directories(sunfield_core PUBLIC include src)
target_compile_features(sunfield_core PUBLIC cxx_std_20)
sunfield_layer(platform PUBLIC sunfield_core PRIVATE PkgConfig::libseccomp ${CMAKE_DL_LIBS})
sunfield_layer(sun PUBLIC sunfield_core)
sunfield_layer(settings PUBLIC sunfield_core)
sunfield_layer(site PUBLIC sunfield_settings)
sunfield_layer(scene PUBLIC sunfield_sun sunfield_site PRIVATE cereal::cereal)
sunfield_layer(view PUBLIC sunfield_scene)
sunfield_layer(material PUBLIC sunfield_scene)
sunfield_layer(geo
    PUBLIC sunfield_platform sunfield_sun sunfield_site PRIVATE GDAL::GDAL GEOS::geos_c PROJ::proj TBB::tbb absl::time)
sunfield_layer(import
    PUBLIC sunfield_geo
    PRIVATE GDAL::GDAL TBB::tbb nlohmann_json::nlohmann_json simdjson::simdjson OpenEXR::OpenEXR
            ${ASSIMP_LIBRARY} ${DRACO_LIBRARY} meshoptimizer::meshoptimizer EXPAT::EXPAT PkgConfig::glib-2.0
            PkgConfig::pangocairo)
target_include_directories(sunfield_import SYSTEM PRIVATE ${DRACO_HEADERS})
sunfield_layer(document PUBLIC sunfield_import PRIVATE GDAL::GDAL tomlplusplus::tomlplusplus)
sunfield_layer(mesh PUBLIC sunfield_geo sunfield_scene PRIVATE TBB::tbb PkgConfig::glu)
target_include_directories(sunfield_mesh SYSTEM PRIVATE ${BOOST_HEADERS})
sunfield_layer(decoration PUBLIC sunfield_document sunfield_mesh sunfield_material)
sunfield_layer(growth PUBLIC sunfield_decoration PRIVATE TBB::tbb)
sunfield_layer(load PUBLIC sunfield_document sunfield_mesh)
sunfield_layer(render PUBLIC sunfield_view sunfield_material PRIVATE sunfield_platform PkgConfig::egl PkgConfig::glesv2)
sunfield_layer(trace PUBLIC sunfield_scene PRIVATE embree TBB::tbb)
sunfield_layer(flow PUBLIC sunfield_scene PRIVATE TBB::tbb)
sunfield_layer(study PUBLIC sunfield_trace sunfield_flow sunfield_material sunfield_document PRIVATE TBB::tbb)
sunfield_layer(export
    PUBLIC sunfield_study sunfield_growth sunfield_render
    PRIVATE GDAL::GDAL OpenEXR::OpenEXR PkgConfig::pangocairo nlohmann_json::nlohmann_json ZLIB::ZLIB)
sunfield_layer(pipeline PUBLIC sunfield_load sunfield_decoration sunfield_export)
sunfield_layer(districts
    PUBLIC sunfield_load sunfield_export PRIVATE cereal::cereal meshoptimizer::meshoptimizer TBB::tbb ZLIB::ZLIB)
sunfield_layer(viewer PUBLIC sunfield_render)
# Only so that the compiler and the lint check it: the page has its own build.
sunfield_layer(web PRIVATE sunfield_viewer nlohmann_json::nlohmann_json)
sunfield_layer(api PRIVATE sunfield_pipeline sunfield_districts ZLIB::ZLIB)
if(SUNFIELD_WINDOW)
    foreach(module fontconfig glfw3)
        pkg_check_modules(${module} REQUIRED IMPORTED_TARGET ${module})
    endforeach()
    # conda-forge's CMake files for Dear ImGui would bring in SDL and Vulkan. Debian's is a static library, and
    # pkg-config says what that needs.
    find_path(IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
    find_library(IMGUI_LIBRARY imgui REQUIRED)
    pkg_check_modules(imgui QUIET imgui)
    sunfield_layer(desktop
        PUBLIC sunfield_pipeline sunfield_viewer
        PRIVATE PkgConfig::fontconfig PkgConfig::glfw3 ${IMGUI_LIBRARY} ${imgui_LINK_LIBRARIES})
    target_include_directories(sunfield_desktop SYSTEM PRIVATE ${IMGUI_HEADERS})
    target_precompile_headers(sunfield_desktop PRIVATE ${common_headers})
    target_link_libraries(sunfield_api PRIVATE sunfield_desktop)
endif()
set_source_files_properties(src/api/open_window.cpp
    PROPERTIES COMPILE_DEFINITIONS SUNFIELD_WINDOW=$<IF:$<BOOL:${SUNFIELD_WINDOW}>,true,false> SKIP_PRECOMPILE_HEADERS ON)
target_include_directories(sunfield_api PUBLIC include)
target_compile_features(sunfield_api PUBLIC cxx_std_20)
target_compile_definitions(sunfield_api PRIVATE SUNFIELD_VERSION="${PROJECT_VERSION}")
add_library(sunfield::sunfield ALIAS sunfield_api)

# Like the command line and the Python module, which share it, this uses only the public headers.
sunfield_layer(json PUBLIC sunfield::sunfield nlohmann_json::nlohmann_json PRIVATE fmt::fmt)

foreach(layer settings site scene view geo import document mesh decoration growth render trace flow study export districts viewer api)
    target_precompile_headers(sunfield_${layer} PRIVATE ${common_headers})
endforeach()

include(cmake/embed.cmake)
include(cmake/web.cmake)
sunfield_embed_shaders(sunfield_render ${PROJECT_SOURCE_DIR})
sunfield_embed_page(sunfield_export)
file(GLOB reader_scripts CONFIGURE_DEPENDS src/import/scripts/*.py)
sunfield_embed(sunfield_import sunfield::reader_script ${reader_scripts})
file(GLOB report_parts CONFIGURE_DEPENDS src/export/report/*.html src/export/report/*.css)
sunfield_embed(sunfield_export sunfield::report_source ${report_parts})
file(GLOB rules CONFIGURE_DEPENDS rules/*.toml)
list(TRANSFORM rules REPLACE ".*/(.*)\\.toml" "\\1" OUTPUT_VARIABLE rule_names)
file(CONFIGURE OUTPUT names.txt CONTENT "${rule_names}")
sunfield_embed(sunfield_study sunfield::rule_source ${rules} ${PROJECT_BINARY_DIR}/names.txt)
file(GLOB wind_rules CONFIGURE_DEPENDS rules/wind/*.toml)
sunfield_embed(sunfield_study sunfield::wind_rule_source ${wind_rules})
file(GLOB heat_tables CONFIGURE_DEPENDS data/heat/*)
sunfield_embed(sunfield_study sunfield::heat_source ${heat_tables})
sunfield_embed(sunfield_decoration sunfield::style_source ${PROJECT_SOURCE_DIR}/data/styles/regions.toml)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(sunfield_cli ${cli_sources})
set_target_properties(sunfield_cli PROPERTIES OUTPUT_NAME sunfield)
target_include_directories(sunfield_cli PRIVATE src)
target_link_libraries(sunfield_cli PRIVATE sunfield_json CLI11::CLI11 fmt::fmt)

if(PROJECT_IS_TOP_LEVEL)
    add_executable(library_example examples/library.cpp)
    target_link_libraries(library_example PRIVATE sunfield::sunfield)

    # It takes its one library that a bare machine lacks along with it.
    add_executable(scene_bench tools/scene_bench.cpp src/api/benchmark.cpp)
    target_link_libraries(scene_bench PRIVATE sunfield_render sunfield_platform)
    set_target_properties(scene_bench PROPERTIES BUILD_RPATH $ORIGIN RUNTIME_OUTPUT_DIRECTORY scene_bench_kit)
    add_custom_command(TARGET scene_bench POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND} -E copy
        $<TARGET_FILE:fmt::fmt> $<TARGET_FILE_DIR:scene_bench>/$<TARGET_SONAME_FILE_NAME:fmt::fmt>)

    add_executable(ray_bench EXCLUDE_FROM_ALL tools/ray_bench.cpp)
    target_link_libraries(ray_bench PRIVATE sunfield_load sunfield_trace embree)

    file(GLOB example_sources CONFIGURE_DEPENDS tools/examples/*.cpp)
    add_executable(make_examples ${example_sources})
    target_include_directories(make_examples PRIVATE tools)
    target_link_libraries(make_examples PRIVATE sunfield_sun GDAL::GDAL)
    set(data town.geojson town-cover.geojson town-trees.geojson town-terrain.tif town-spaces.geojson
        town-weather.epw plot.geojson tower.geojson courtyard.geojson meadow-ground.png meadow-sky.png)
    list(TRANSFORM data PREPEND ${PROJECT_SOURCE_DIR}/examples/)
    add_custom_command(OUTPUT ${data} COMMAND make_examples ${PROJECT_SOURCE_DIR}/examples DEPENDS make_examples VERBATIM)
    add_custom_target(town ALL DEPENDS ${data})

    include(cmake/python.cmake)
    include(cmake/package.cmake)
    sunfield_package()
endif()

if(SUNFIELD_FUZZ)
    add_executable(fuzz tools/fuzz.cpp tests/fuzz/targets.cpp)
    target_include_directories(fuzz PRIVATE tests)
    target_link_libraries(fuzz PRIVATE sunfield_load sunfield_decoration sunfield_study)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

if(SUNFIELD_TESTS)
    if(NOT SUNFIELD_WINDOW)
        message(FATAL_ERROR "The tests drive the window, so they need SUNFIELD_WINDOW.")
    endif()
    enable_testing()
    add_subdirectory(tests)
endif()

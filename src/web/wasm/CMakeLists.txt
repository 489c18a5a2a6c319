# The viewer for a browser. The main build runs this one under Emscripten: see cmake/web.cmake.
cmake_minimum_required(VERSION 3.25)
project(sunfield_web LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
include(${root}/cmake/embed.cmake)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(patterns core sun settings site scene view material render viewer web)
list(TRANSFORM patterns REPLACE ".+" "${root}/src/\\0/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
list(FILTER sources EXCLUDE REGEX "/(output_file|worker_thread|context|attribute_query|building_names|color_scale|summary_text)\\.cpp$")
add_executable(viewer ${sources})
sunfield_embed_shaders(viewer ${root})

# Links to the header-only packages keep the rest of the host's headers out of sight.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(folder cereal concepts fmt glm meta nlohmann range std)
    find_file(${folder}_path ${folder} PATHS ${HOST_HEADERS} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${${folder}_path} ${PROJECT_BINARY_DIR}/include/${folder} SYMBOLIC)
endforeach()
target_include_directories(viewer SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)
target_include_directories(viewer PRIVATE ${root}/include ${root}/src)
target_compile_features(viewer PRIVATE cxx_std_20)
target_compile_definitions(viewer PRIVATE FMT_HEADER_ONLY NDEBUG)
# Every page holds the viewer, so it is compiled for size.
target_compile_options(viewer PRIVATE -Os -fwasm-exceptions -Wall -Wextra -ffile-prefix-map=${root}=)
target_precompile_headers(viewer PRIVATE older_library.h <fmt/format.h> <functional> <map> <optional> ${root}/src/core/geometry.h)

# conda-forge pairs Emscripten 4.0.9 with a Binaryen that is too old to optimise its output. Linking with -O1 does
# without Binaryen's optimiser, and gives a larger page.
set(link_level -O2)
if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4)
    include(CheckLinkerFlag)
    check_linker_flag(CXX "-O2;-fwasm-exceptions" can_optimise)
    if(NOT can_optimise)
        set(link_level -O1 -Wno-version-check)
    endif()
endif()
target_link_options(viewer PRIVATE
    ${link_level} -fwasm-exceptions --no-entry -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sENVIRONMENT=web -sFILESYSTEM=0
    -sMODULARIZE=1 -sEXPORT_NAME=sunfieldRuntime -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH=1 -sTOTAL_STACK=1MB
    -sEXPORTED_FUNCTIONS=_sunfield_reserve,_sunfield_call -sEXPORTED_RUNTIME_METHODS=ccall,GL,HEAPU8)

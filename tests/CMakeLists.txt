find_package(GTest REQUIRED)
find_package(X11 REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /released/public_api.cpp$)
add_executable(sunfield_tests ${sources} ../tools/fuzz.cpp)  # Only so that the compiler and the lint check that.
target_include_directories(sunfield_tests PRIVATE .)
target_link_libraries(sunfield_tests PRIVATE
    sunfield::sunfield sunfield_desktop GDAL::GDAL OpenEXR::OpenEXR nlohmann_json::nlohmann_json
    PkgConfig::glesv2 X11::X11 X11::Xtst GTest::gmock_main)
target_compile_definitions(sunfield_tests PRIVATE
    SUNFIELD_ROOT="${PROJECT_SOURCE_DIR}" SUNFIELD_PROGRAM="$<TARGET_FILE:sunfield_cli>")
target_precompile_headers(sunfield_tests PRIVATE ${common_headers} <gmock/gmock.h>)
target_compile_options(sunfield_tests PRIVATE $<$<CONFIG:Release>:-O1>)  # Quicker to build.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # Once std::string is precompiled, GCC 12 warns inside it wherever a long literal is appended.
    target_compile_options(sunfield_tests PRIVATE -Wno-array-bounds -Wno-stringop-overread -Wno-stringop-overflow)
endif()
target_sources(sunfield_cli PRIVATE $<$<CONFIG:Debug>:${CMAKE_CURRENT_SOURCE_DIR}/support/keep_loaded.cpp>)
add_dependencies(sunfield_tests sunfield_cli library_example scene_bench town)
gtest_discover_tests(sunfield_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

# This program was written against the first release, and sees only the public headers.
add_executable(released_program released/public_api.cpp)
target_link_libraries(released_program PRIVATE sunfield::sunfield)
target_sources(released_program PRIVATE $<$<CONFIG:Debug>:${CMAKE_CURRENT_SOURCE_DIR}/support/keep_loaded.cpp>)
add_dependencies(sunfield_tests released_program)

# These drive a browser. They need the packages of package.json, which ./run test installs.
file(GLOB scripts CONFIGURE_DEPENDS web/*.test.js)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME Web.${name} COMMAND node --test-reporter=spec ${script})
    set_tests_properties(Web.${name} PROPERTIES ENVIRONMENT SUNFIELD=$<TARGET_FILE:sunfield_cli> COST 100)
endforeach()

# These use the program from the shell, as the manual and the package do.
string(TOUPPER "CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE}" flags)
foreach(name install manual)
    add_test(NAME Shell.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/${name}.test.sh ${PROJECT_BINARY_DIR} ${${flags}})
    set_tests_properties(Shell.${name} PROPERTIES COST 100)
endforeach()

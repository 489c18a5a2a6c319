find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(sunfield_tests ${sources})
target_include_directories(sunfield_tests PRIVATE .)
target_link_libraries(sunfield_tests PRIVATE
    sunfield::sunfield sunfield_mesh sunfield_export GDAL::GDAL OpenEXR::OpenEXR nlohmann_json::nlohmann_json
    PkgConfig::glesv2 GTest::gmock_main)
target_compile_definitions(sunfield_tests PRIVATE
    SUNFIELD_ROOT="${PROJECT_SOURCE_DIR}" SUNFIELD_PROGRAM="$<TARGET_FILE:sunfield_cli>")
add_dependencies(sunfield_tests sunfield_cli library_example town)
gtest_discover_tests(sunfield_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

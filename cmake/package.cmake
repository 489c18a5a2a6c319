# What is installed, and the Debian package of it.
function(sunfield_package)
    set(CMAKE_INSTALL_LIBDIR lib)
    include(GNUInstallDirs)
    include(CMakePackageConfigHelpers)
    set(made ${PROJECT_BINARY_DIR}/package)

    # It holds every layer, so that a program built against it needs no other package's headers.
    file(CONFIGURE OUTPUT ${made}/exports.map CONTENT
        "{ global: extern \"C++\" { sunfield::*; *for?sunfield::*; }; local: *; };")
    add_library(sunfield_shared SHARED $<TARGET_OBJECTS:sunfield_api>)
    target_link_libraries(sunfield_shared PRIVATE sunfield_api)
    target_link_options(sunfield_shared PRIVATE LINKER:--version-script=${made}/exports.map)
    target_compile_features(sunfield_shared INTERFACE cxx_std_20)
    set_target_properties(sunfield_shared PROPERTIES
        OUTPUT_NAME sunfield EXPORT_NAME sunfield LINKER_LANGUAGE CXX SOVERSION ${PROJECT_VERSION})
    install(TARGETS sunfield_shared EXPORT sunfield INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY include/ TYPE INCLUDE)
    install(EXPORT sunfield NAMESPACE sunfield:: FILE sunfield-config.cmake DESTINATION lib/cmake/sunfield)
    write_basic_package_version_file(${made}/sunfield-config-version.cmake COMPATIBILITY AnyNewerVersion)
    install(FILES ${made}/sunfield-config-version.cmake DESTINATION lib/cmake/sunfield)

    install(TARGETS sunfield_cli)
    add_custom_command(
        OUTPUT ${made}/sunfield.1.gz ${made}/sunfield
        COMMAND sunfield_cli --man | gzip -9n > ${made}/sunfield.1.gz
        COMMAND sunfield_cli --completion > ${made}/sunfield
        DEPENDS sunfield_cli
        VERBATIM)
    add_custom_target(shell_help ALL DEPENDS ${made}/sunfield.1.gz ${made}/sunfield)
    install(FILES ${made}/sunfield.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${made}/sunfield DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    if(SUNFIELD_WINDOW)
        install(FILES cmake/sunfield.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
        install(FILES python/sunfield_qgis/sunfield.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    endif()
    install(FILES README.md TYPE DOC)
    install(DIRECTORY docs TYPE DOC)
    install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/sunfield)

    install(FILES ${PROJECT_BINARY_DIR}/sunfield_qgis.zip DESTINATION ${CMAKE_INSTALL_DATADIR}/sunfield)
    set(python_needs "")
    if(SUNFIELD_PYTHON)
        set(python ${Python_VERSION_MAJOR}.${Python_VERSION_MINOR})
        set(modules lib/python${python}/site-packages)
        if(Python_EXECUTABLE STREQUAL /usr/bin/python3 AND EXISTS /usr/lib/python3/dist-packages)
            set(modules lib/python3/dist-packages)
        endif()
        install(TARGETS sunfield_python DESTINATION ${modules}/sunfield)
        install(DIRECTORY python/sunfield DESTINATION ${modules} PATTERN __pycache__ EXCLUDE)
        set(python_needs ", python3 (>= ${python}), python3 (<< ${python}.999), python3-numpy, python3-pil")
    endif()

    set(CPACK_GENERATOR DEB)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_PACKAGE_CONTACT "The Sunfield developers")
    set(CPACK_PACKAGE_DESCRIPTION "Draws footprints and elevation models as pictures, films, a window or a web page,
and measures sun, wind and heat. It needs no GPU.")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION science)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    # No program is linked to these, so they cannot be found out.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0 | libegl-vendor, libgl1-mesa-dri, tzdata, fonts-inter${python_needs}")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-noto-core, fonts-noto-cjk, bash-completion")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3-geopandas, qgis")
    include(CPack)
endfunction()

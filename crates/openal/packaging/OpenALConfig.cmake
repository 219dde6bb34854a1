# Roomtone's OpenAL library, as the target and the variables that OpenAL Soft's package has.
get_filename_component(_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(OPENAL_FOUND TRUE)
set(OPENAL_VERSION_STRING "@VERSION@")
set(OPENAL_INCLUDE_DIR "${_prefix}/include" "${_prefix}/include/AL")
set(OPENAL_LIBRARY OpenAL::OpenAL)
if(NOT TARGET OpenAL::OpenAL)
  add_library(OpenAL::OpenAL SHARED IMPORTED)
  set_target_properties(OpenAL::OpenAL PROPERTIES
    IMPORTED_LOCATION "${_prefix}/lib/@LIBRARY@"
    INTERFACE_INCLUDE_DIRECTORIES "${OPENAL_INCLUDE_DIR}")
endif()
unset(_prefix)

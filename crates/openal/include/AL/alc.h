/* OpenAL 1.1, as Roomtone provides it: devices and contexts. A call that fails leaves an error
 * for alcGetError, on its device or, if it has no valid one, on NULL. */

#ifndef AL_ALC_H
#define AL_ALC_H

/* On Windows, define AL_LIBTYPE_STATIC to link the static library. */
#ifndef ALC_API
#if defined(_WIN32) && !defined(AL_LIBTYPE_STATIC)
#define ALC_API __declspec(dllimport)
#else
#define ALC_API extern
#endif
#endif

#ifdef _WIN32
#define ALC_APIENTRY __cdecl
#else
#define ALC_APIENTRY
#endif

/* OpenAL 1.0's names. */
#define ALCAPI ALC_API
#define ALCAPIENTRY ALC_APIENTRY

/* In C++, nothing here throws, and no callback may. AL_DISABLE_NOEXCEPT leaves that unsaid. */
#if defined(__cplusplus) && defined(_MSVC_LANG)
#define ALC_CPLUSPLUS _MSVC_LANG
#elif defined(__cplusplus)
#define ALC_CPLUSPLUS __cplusplus
#endif
#if defined(__cplusplus) && !defined(AL_DISABLE_NOEXCEPT) && ALC_CPLUSPLUS >= 201103L
#define ALC_API_NOEXCEPT noexcept
#else
#define ALC_API_NOEXCEPT
#endif
#if defined(__cplusplus) && !defined(AL_DISABLE_NOEXCEPT) && ALC_CPLUSPLUS >= 201703L
#define ALC_API_NOEXCEPT17 noexcept
#else
#define ALC_API_NOEXCEPT17
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ALCdevice ALCdevice;
typedef struct ALCcontext ALCcontext;

typedef char ALCboolean;
typedef char ALCchar;
typedef signed char ALCbyte;
typedef unsigned char ALCubyte;
typedef short ALCshort;
typedef unsigned short ALCushort;
typedef int ALCint;
typedef unsigned int ALCuint;
typedef int ALCsizei;
typedef int ALCenum;
typedef float ALCfloat;
typedef double ALCdouble;
typedef void ALCvoid;

#define ALC_VERSION_0_1                                1
#define ALC_VERSION_1_0                                1
#define ALC_VERSION_1_1                                1
#define ALC_INVALID                                    0
#define ALC_FALSE                                      0
#define ALC_TRUE                                       1

/* Errors. */
#define ALC_NO_ERROR                                   0
#define ALC_INVALID_DEVICE                             0xA001
#define ALC_INVALID_CONTEXT                            0xA002
#define ALC_INVALID_ENUM                               0xA003
#define ALC_INVALID_VALUE                              0xA004
#define ALC_OUT_OF_MEMORY                              0xA005

/* Attributes, which are passed as pairs of key and value with a 0 at the end. They are hints:
 * read them back to see what was granted. */
#define ALC_FREQUENCY                                  0x1007
#define ALC_REFRESH                                    0x1008
#define ALC_SYNC                                       0x1009
#define ALC_MONO_SOURCES                               0x1010
#define ALC_STEREO_SOURCES                             0x1011

/* Further integers. */
#define ALC_MAJOR_VERSION                              0x1000
#define ALC_MINOR_VERSION                              0x1001
#define ALC_ATTRIBUTES_SIZE                            0x1002
#define ALC_ALL_ATTRIBUTES                             0x1003

/* Strings. With no device, a DEVICE_SPECIFIER or DEVICES_SPECIFIER is a list that ends with an
 * empty name. */
#define ALC_DEFAULT_DEVICE_SPECIFIER                   0x1004
#define ALC_DEVICE_SPECIFIER                           0x1005
#define ALC_EXTENSIONS                                 0x1006
#define ALC_ENUMERATE_ALL_EXT                          1
#define ALC_DEFAULT_ALL_DEVICES_SPECIFIER              0x1012
#define ALC_ALL_DEVICES_SPECIFIER                      0x1013

/* Capture. */
#define ALC_EXT_CAPTURE                                1
#define ALC_CAPTURE_DEVICE_SPECIFIER                   0x310
#define ALC_CAPTURE_DEFAULT_DEVICE_SPECIFIER           0x311
#define ALC_CAPTURE_SAMPLES                            0x312

/* Devices. With no name, sound follows the system's default output. */
#ifndef ALC_NO_PROTOTYPES
ALC_API ALCdevice* ALC_APIENTRY alcOpenDevice(const ALCchar *name) ALC_API_NOEXCEPT;
ALC_API ALCboolean ALC_APIENTRY alcCloseDevice(ALCdevice *device) ALC_API_NOEXCEPT;
ALC_API ALCenum ALC_APIENTRY alcGetError(ALCdevice *device) ALC_API_NOEXCEPT;
ALC_API const ALCchar* ALC_APIENTRY alcGetString(ALCdevice *device, ALCenum key) ALC_API_NOEXCEPT;
ALC_API void ALC_APIENTRY alcGetIntegerv(ALCdevice *device, ALCenum key, ALCsizei count, ALCint
    *values) ALC_API_NOEXCEPT;
ALC_API ALCboolean ALC_APIENTRY alcIsExtensionPresent(ALCdevice *device, const ALCchar *name)
    ALC_API_NOEXCEPT;
ALC_API ALCvoid* ALC_APIENTRY alcGetProcAddress(ALCdevice *device, const ALCchar *name)
    ALC_API_NOEXCEPT;
ALC_API ALCenum ALC_APIENTRY alcGetEnumValue(ALCdevice *device, const ALCchar *name)
    ALC_API_NOEXCEPT;
#endif
typedef ALCdevice* (ALC_APIENTRY *LPALCOPENDEVICE)(const ALCchar *name) ALC_API_NOEXCEPT17;
typedef ALCboolean (ALC_APIENTRY *LPALCCLOSEDEVICE)(ALCdevice *device) ALC_API_NOEXCEPT17;
typedef ALCenum (ALC_APIENTRY *LPALCGETERROR)(ALCdevice *device) ALC_API_NOEXCEPT17;
typedef const ALCchar* (ALC_APIENTRY *LPALCGETSTRING)(ALCdevice *device, ALCenum key)
    ALC_API_NOEXCEPT17;
typedef void (ALC_APIENTRY *LPALCGETINTEGERV)(ALCdevice *device, ALCenum key, ALCsizei count, ALCint
    *values) ALC_API_NOEXCEPT17;
typedef ALCboolean (ALC_APIENTRY *LPALCISEXTENSIONPRESENT)(ALCdevice *device, const ALCchar *name)
    ALC_API_NOEXCEPT17;
typedef ALCvoid* (ALC_APIENTRY *LPALCGETPROCADDRESS)(ALCdevice *device, const ALCchar *name)
    ALC_API_NOEXCEPT17;
typedef ALCenum (ALC_APIENTRY *LPALCGETENUMVALUE)(ALCdevice *device, const ALCchar *name)
    ALC_API_NOEXCEPT17;

/* Contexts. Changes made while one is suspended are heard together, once it is processed. */
#ifndef ALC_NO_PROTOTYPES
ALC_API ALCcontext* ALC_APIENTRY alcCreateContext(ALCdevice *device, const ALCint *attributes)
    ALC_API_NOEXCEPT;
ALC_API void ALC_APIENTRY alcDestroyContext(ALCcontext *context) ALC_API_NOEXCEPT;
ALC_API ALCboolean ALC_APIENTRY alcMakeContextCurrent(ALCcontext *context) ALC_API_NOEXCEPT;
ALC_API ALCcontext* ALC_APIENTRY alcGetCurrentContext(void) ALC_API_NOEXCEPT;
ALC_API ALCdevice* ALC_APIENTRY alcGetContextsDevice(ALCcontext *context) ALC_API_NOEXCEPT;
ALC_API void ALC_APIENTRY alcSuspendContext(ALCcontext *context) ALC_API_NOEXCEPT;
ALC_API void ALC_APIENTRY alcProcessContext(ALCcontext *context) ALC_API_NOEXCEPT;
#endif
typedef ALCcontext* (ALC_APIENTRY *LPALCCREATECONTEXT)(ALCdevice *device, const ALCint *attributes)
    ALC_API_NOEXCEPT17;
typedef void (ALC_APIENTRY *LPALCDESTROYCONTEXT)(ALCcontext *context) ALC_API_NOEXCEPT17;
typedef ALCboolean (ALC_APIENTRY *LPALCMAKECONTEXTCURRENT)(ALCcontext *context) ALC_API_NOEXCEPT17;
typedef ALCcontext* (ALC_APIENTRY *LPALCGETCURRENTCONTEXT)(void) ALC_API_NOEXCEPT17;
typedef ALCdevice* (ALC_APIENTRY *LPALCGETCONTEXTSDEVICE)(ALCcontext *context) ALC_API_NOEXCEPT17;
typedef void (ALC_APIENTRY *LPALCSUSPENDCONTEXT)(ALCcontext *context) ALC_API_NOEXCEPT17;
typedef void (ALC_APIENTRY *LPALCPROCESSCONTEXT)(ALCcontext *context) ALC_API_NOEXCEPT17;

/* Capture, in mono or stereo, of 8 or 16 bits or floats. The input is open only from start to stop. */
#ifndef ALC_NO_PROTOTYPES
ALC_API ALCdevice* ALC_APIENTRY alcCaptureOpenDevice(const ALCchar *name, ALCuint rate, ALCenum
    format, ALCsizei frames) ALC_API_NOEXCEPT;
ALC_API ALCboolean ALC_APIENTRY alcCaptureCloseDevice(ALCdevice *device) ALC_API_NOEXCEPT;
ALC_API void ALC_APIENTRY alcCaptureStart(ALCdevice *device) ALC_API_NOEXCEPT;
ALC_API void ALC_APIENTRY alcCaptureStop(ALCdevice *device) ALC_API_NOEXCEPT;
ALC_API void ALC_APIENTRY alcCaptureSamples(ALCdevice *device, ALCvoid *out, ALCsizei frames)
    ALC_API_NOEXCEPT;
#endif
typedef ALCdevice* (ALC_APIENTRY *LPALCCAPTUREOPENDEVICE)(const ALCchar *name, ALCuint rate, ALCenum
    format, ALCsizei frames) ALC_API_NOEXCEPT17;
typedef ALCboolean (ALC_APIENTRY *LPALCCAPTURECLOSEDEVICE)(ALCdevice *device) ALC_API_NOEXCEPT17;
typedef void (ALC_APIENTRY *LPALCCAPTURESTART)(ALCdevice *device) ALC_API_NOEXCEPT17;
typedef void (ALC_APIENTRY *LPALCCAPTURESTOP)(ALCdevice *device) ALC_API_NOEXCEPT17;
typedef void (ALC_APIENTRY *LPALCCAPTURESAMPLES)(ALCdevice *device, ALCvoid *out, ALCsizei frames)
    ALC_API_NOEXCEPT17;

#ifdef __cplusplus
}
#endif

#endif

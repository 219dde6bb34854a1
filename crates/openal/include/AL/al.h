/* OpenAL 1.1, as Roomtone provides it: buffers, sources and the listener. Every call acts on the
 * current context (see alc.h), and may come from any thread. A call that fails changes nothing,
 * and leaves an error for alGetError. */

#ifndef AL_AL_H
#define AL_AL_H

/* On Windows, define AL_LIBTYPE_STATIC to link the static library. */
#ifndef AL_API
#if defined(_WIN32) && !defined(AL_LIBTYPE_STATIC)
#define AL_API __declspec(dllimport)
#else
#define AL_API extern
#endif
#endif

#ifdef _WIN32
#define AL_APIENTRY __cdecl
#else
#define AL_APIENTRY
#endif

/* OpenAL 1.0's names. */
#define OPENAL
#define ALAPI AL_API
#define ALAPIENTRY AL_APIENTRY

/* In C++, nothing here throws, and no callback may. AL_DISABLE_NOEXCEPT leaves that unsaid. */
#if defined(__cplusplus) && defined(_MSVC_LANG)
#define AL_CPLUSPLUS _MSVC_LANG
#elif defined(__cplusplus)
#define AL_CPLUSPLUS __cplusplus
#endif
#if defined(__cplusplus) && !defined(AL_DISABLE_NOEXCEPT) && AL_CPLUSPLUS >= 201103L
#define AL_API_NOEXCEPT noexcept
#else
#define AL_API_NOEXCEPT
#endif
#if defined(__cplusplus) && !defined(AL_DISABLE_NOEXCEPT) && AL_CPLUSPLUS >= 201703L
#define AL_API_NOEXCEPT17 noexcept
#else
#define AL_API_NOEXCEPT17
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef char ALboolean;
typedef char ALchar;
typedef signed char ALbyte;
typedef unsigned char ALubyte;
typedef short ALshort;
typedef unsigned short ALushort;
typedef int ALint;
typedef unsigned int ALuint;
typedef int ALsizei;
typedef int ALenum;
typedef float ALfloat;
typedef double ALdouble;
typedef void ALvoid;

#define AL_VERSION_1_0                                 1
#define AL_VERSION_1_1                                 1
#define AL_NONE                                        0
#define AL_FALSE                                       0
#define AL_TRUE                                        1

/* Errors. Each thread keeps the first one since it last asked. */
#define AL_NO_ERROR                                    0
#define AL_INVALID_NAME                                0xA001
#define AL_INVALID_ENUM                                0xA002
#define AL_INVALID_VALUE                               0xA003
#define AL_INVALID_OPERATION                           0xA004
#define AL_OUT_OF_MEMORY                               0xA005

/* Strings about the library. */
#define AL_VENDOR                                      0xB001
#define AL_VERSION                                     0xB002
#define AL_RENDERER                                    0xB003
#define AL_EXTENSIONS                                  0xB004

/* Settings of the context. */
#define AL_DOPPLER_FACTOR                              0xC000
#define AL_DOPPLER_VELOCITY                            0xC001
#define AL_SPEED_OF_SOUND                              0xC003
#define AL_DISTANCE_MODEL                              0xD000

/* Distance models, beside AL_NONE. */
#define AL_INVERSE_DISTANCE                            0xD001
#define AL_INVERSE_DISTANCE_CLAMPED                    0xD002
#define AL_LINEAR_DISTANCE                             0xD003
#define AL_LINEAR_DISTANCE_CLAMPED                     0xD004
#define AL_EXPONENT_DISTANCE                           0xD005
#define AL_EXPONENT_DISTANCE_CLAMPED                   0xD006

/* Properties of both sources and the listener. An orientation is six numbers: ahead, then up. */
#define AL_POSITION                                    0x1004
#define AL_VELOCITY                                    0x1006
#define AL_GAIN                                        0x100A
#define AL_ORIENTATION                                 0x100F

/* Properties of sources. Offsets count from the start of the first buffer that is queued. */
#define AL_SOURCE_RELATIVE                             0x202
#define AL_DIRECTION                                   0x1005
#define AL_CONE_INNER_ANGLE                            0x1001
#define AL_CONE_OUTER_ANGLE                            0x1002
#define AL_CONE_OUTER_GAIN                             0x1022
#define AL_PITCH                                       0x1003
#define AL_LOOPING                                     0x1007
#define AL_BUFFER                                      0x1009
#define AL_MIN_GAIN                                    0x100D
#define AL_MAX_GAIN                                    0x100E
#define AL_REFERENCE_DISTANCE                          0x1020
#define AL_ROLLOFF_FACTOR                              0x1021
#define AL_MAX_DISTANCE                                0x1023
#define AL_SEC_OFFSET                                  0x1024
#define AL_SAMPLE_OFFSET                               0x1025
#define AL_BYTE_OFFSET                                 0x1026

/* Those that can only be read. */
#define AL_SOURCE_STATE                                0x1010
#define AL_SOURCE_TYPE                                 0x1027
#define AL_BUFFERS_QUEUED                              0x1015
#define AL_BUFFERS_PROCESSED                           0x1016

/* States and types of sources. */
#define AL_INITIAL                                     0x1011
#define AL_PLAYING                                     0x1012
#define AL_PAUSED                                      0x1013
#define AL_STOPPED                                     0x1014
#define AL_STATIC                                      0x1028
#define AL_STREAMING                                   0x1029
#define AL_UNDETERMINED                                0x1030

/* Formats of buffers. Samples of 8 bits are unsigned, and those of 16 are signed. */
#define AL_FORMAT_MONO8                                0x1100
#define AL_FORMAT_MONO16                               0x1101
#define AL_FORMAT_STEREO8                              0x1102
#define AL_FORMAT_STEREO16                             0x1103

/* Properties of buffers, which can only be read. */
#define AL_FREQUENCY                                   0x2001
#define AL_BITS                                        0x2002
#define AL_CHANNELS                                    0x2003
#define AL_SIZE                                        0x2004

/* Names that old programs use. */
#define AL_UNUSED                                      0x2010
#define AL_PENDING                                     0x2011
#define AL_PROCESSED                                   0x2012
#define AL_INVALID                                     (-1)
#define AL_ILLEGAL_ENUM                                AL_INVALID_ENUM
#define AL_ILLEGAL_COMMAND                             AL_INVALID_OPERATION

/* The library. */
#ifndef AL_NO_PROTOTYPES
AL_API ALenum AL_APIENTRY alGetError(void) AL_API_NOEXCEPT;
AL_API const ALchar* AL_APIENTRY alGetString(ALenum key) AL_API_NOEXCEPT;
AL_API ALboolean AL_APIENTRY alIsExtensionPresent(const ALchar *name) AL_API_NOEXCEPT;
AL_API void* AL_APIENTRY alGetProcAddress(const ALchar *name) AL_API_NOEXCEPT;
AL_API ALenum AL_APIENTRY alGetEnumValue(const ALchar *name) AL_API_NOEXCEPT;
#endif
typedef ALenum (AL_APIENTRY *LPALGETERROR)(void) AL_API_NOEXCEPT17;
typedef const ALchar* (AL_APIENTRY *LPALGETSTRING)(ALenum key) AL_API_NOEXCEPT17;
typedef ALboolean (AL_APIENTRY *LPALISEXTENSIONPRESENT)(const ALchar *name) AL_API_NOEXCEPT17;
typedef void* (AL_APIENTRY *LPALGETPROCADDRESS)(const ALchar *name) AL_API_NOEXCEPT17;
typedef ALenum (AL_APIENTRY *LPALGETENUMVALUE)(const ALchar *name) AL_API_NOEXCEPT17;

/* The context. */
#ifndef AL_NO_PROTOTYPES
AL_API void AL_APIENTRY alEnable(ALenum capability) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alDisable(ALenum capability) AL_API_NOEXCEPT;
AL_API ALboolean AL_APIENTRY alIsEnabled(ALenum capability) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alDopplerFactor(ALfloat factor) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alDopplerVelocity(ALfloat factor) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSpeedOfSound(ALfloat speed) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alDistanceModel(ALenum model) AL_API_NOEXCEPT;
AL_API ALboolean AL_APIENTRY alGetBoolean(ALenum key) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetBooleanv(ALenum key, ALboolean *value) AL_API_NOEXCEPT;
AL_API ALint AL_APIENTRY alGetInteger(ALenum key) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetIntegerv(ALenum key, ALint *value) AL_API_NOEXCEPT;
AL_API ALfloat AL_APIENTRY alGetFloat(ALenum key) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetFloatv(ALenum key, ALfloat *value) AL_API_NOEXCEPT;
AL_API ALdouble AL_APIENTRY alGetDouble(ALenum key) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetDoublev(ALenum key, ALdouble *value) AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALENABLE)(ALenum capability) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALDISABLE)(ALenum capability) AL_API_NOEXCEPT17;
typedef ALboolean (AL_APIENTRY *LPALISENABLED)(ALenum capability) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALDOPPLERFACTOR)(ALfloat factor) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALDOPPLERVELOCITY)(ALfloat factor) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSPEEDOFSOUND)(ALfloat speed) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALDISTANCEMODEL)(ALenum model) AL_API_NOEXCEPT17;
typedef ALboolean (AL_APIENTRY *LPALGETBOOLEAN)(ALenum key) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETBOOLEANV)(ALenum key, ALboolean *value) AL_API_NOEXCEPT17;
typedef ALint (AL_APIENTRY *LPALGETINTEGER)(ALenum key) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETINTEGERV)(ALenum key, ALint *value) AL_API_NOEXCEPT17;
typedef ALfloat (AL_APIENTRY *LPALGETFLOAT)(ALenum key) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETFLOATV)(ALenum key, ALfloat *value) AL_API_NOEXCEPT17;
typedef ALdouble (AL_APIENTRY *LPALGETDOUBLE)(ALenum key) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETDOUBLEV)(ALenum key, ALdouble *value) AL_API_NOEXCEPT17;

/* The listener. */
#ifndef AL_NO_PROTOTYPES
AL_API void AL_APIENTRY alListenerf(ALenum key, ALfloat value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alListener3f(ALenum key, ALfloat x, ALfloat y, ALfloat z) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alListenerfv(ALenum key, const ALfloat *values) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetListenerf(ALenum key, ALfloat *value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetListener3f(ALenum key, ALfloat *x, ALfloat *y, ALfloat *z)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetListenerfv(ALenum key, ALfloat *values) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alListeneri(ALenum key, ALint value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alListener3i(ALenum key, ALint x, ALint y, ALint z) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alListeneriv(ALenum key, const ALint *values) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetListeneri(ALenum key, ALint *value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetListener3i(ALenum key, ALint *x, ALint *y, ALint *z) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetListeneriv(ALenum key, ALint *values) AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALLISTENERF)(ALenum key, ALfloat value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALLISTENER3F)(ALenum key, ALfloat x, ALfloat y, ALfloat z)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALLISTENERFV)(ALenum key, const ALfloat *values) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETLISTENERF)(ALenum key, ALfloat *value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETLISTENER3F)(ALenum key, ALfloat *x, ALfloat *y, ALfloat *z)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETLISTENERFV)(ALenum key, ALfloat *values) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALLISTENERI)(ALenum key, ALint value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALLISTENER3I)(ALenum key, ALint x, ALint y, ALint z) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALLISTENERIV)(ALenum key, const ALint *values) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETLISTENERI)(ALenum key, ALint *value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETLISTENER3I)(ALenum key, ALint *x, ALint *y, ALint *z)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETLISTENERIV)(ALenum key, ALint *values) AL_API_NOEXCEPT17;

/* Buffers, which all the contexts of a device share. One that a source holds cannot be changed
 * or deleted. */
#ifndef AL_NO_PROTOTYPES
AL_API void AL_APIENTRY alGenBuffers(ALsizei count, ALuint *buffers) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alDeleteBuffers(ALsizei count, const ALuint *buffers) AL_API_NOEXCEPT;
AL_API ALboolean AL_APIENTRY alIsBuffer(ALuint buffer) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alBufferData(ALuint buffer, ALenum format, const ALvoid *data, ALsizei
    bytes, ALsizei rate) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alBufferf(ALuint buffer, ALenum key, ALfloat value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alBuffer3f(ALuint buffer, ALenum key, ALfloat x, ALfloat y, ALfloat z)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alBufferfv(ALuint buffer, ALenum key, const ALfloat *values)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetBufferf(ALuint buffer, ALenum key, ALfloat *value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetBuffer3f(ALuint buffer, ALenum key, ALfloat *x, ALfloat *y, ALfloat *z)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetBufferfv(ALuint buffer, ALenum key, ALfloat *values) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alBufferi(ALuint buffer, ALenum key, ALint value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alBuffer3i(ALuint buffer, ALenum key, ALint x, ALint y, ALint z)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alBufferiv(ALuint buffer, ALenum key, const ALint *values) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetBufferi(ALuint buffer, ALenum key, ALint *value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetBuffer3i(ALuint buffer, ALenum key, ALint *x, ALint *y, ALint *z)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetBufferiv(ALuint buffer, ALenum key, ALint *values) AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALGENBUFFERS)(ALsizei count, ALuint *buffers) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALDELETEBUFFERS)(ALsizei count, const ALuint *buffers)
    AL_API_NOEXCEPT17;
typedef ALboolean (AL_APIENTRY *LPALISBUFFER)(ALuint buffer) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALBUFFERDATA)(ALuint buffer, ALenum format, const ALvoid *data, ALsizei
    bytes, ALsizei rate) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALBUFFERF)(ALuint buffer, ALenum key, ALfloat value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALBUFFER3F)(ALuint buffer, ALenum key, ALfloat x, ALfloat y, ALfloat z)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALBUFFERFV)(ALuint buffer, ALenum key, const ALfloat *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETBUFFERF)(ALuint buffer, ALenum key, ALfloat *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETBUFFER3F)(ALuint buffer, ALenum key, ALfloat *x, ALfloat *y,
    ALfloat *z) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETBUFFERFV)(ALuint buffer, ALenum key, ALfloat *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALBUFFERI)(ALuint buffer, ALenum key, ALint value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALBUFFER3I)(ALuint buffer, ALenum key, ALint x, ALint y, ALint z)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALBUFFERIV)(ALuint buffer, ALenum key, const ALint *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETBUFFERI)(ALuint buffer, ALenum key, ALint *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETBUFFER3I)(ALuint buffer, ALenum key, ALint *x, ALint *y, ALint *z)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETBUFFERIV)(ALuint buffer, ALenum key, ALint *values)
    AL_API_NOEXCEPT17;

/* Sources. */
#ifndef AL_NO_PROTOTYPES
AL_API void AL_APIENTRY alGenSources(ALsizei count, ALuint *sources) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alDeleteSources(ALsizei count, const ALuint *sources) AL_API_NOEXCEPT;
AL_API ALboolean AL_APIENTRY alIsSource(ALuint source) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourcef(ALuint source, ALenum key, ALfloat value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSource3f(ALuint source, ALenum key, ALfloat x, ALfloat y, ALfloat z)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourcefv(ALuint source, ALenum key, const ALfloat *values)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSourcef(ALuint source, ALenum key, ALfloat *value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSource3f(ALuint source, ALenum key, ALfloat *x, ALfloat *y, ALfloat *z)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSourcefv(ALuint source, ALenum key, ALfloat *values) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourcei(ALuint source, ALenum key, ALint value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSource3i(ALuint source, ALenum key, ALint x, ALint y, ALint z)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourceiv(ALuint source, ALenum key, const ALint *values) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSourcei(ALuint source, ALenum key, ALint *value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSource3i(ALuint source, ALenum key, ALint *x, ALint *y, ALint *z)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSourceiv(ALuint source, ALenum key, ALint *values) AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALGENSOURCES)(ALsizei count, ALuint *sources) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALDELETESOURCES)(ALsizei count, const ALuint *sources)
    AL_API_NOEXCEPT17;
typedef ALboolean (AL_APIENTRY *LPALISSOURCE)(ALuint source) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEF)(ALuint source, ALenum key, ALfloat value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCE3F)(ALuint source, ALenum key, ALfloat x, ALfloat y, ALfloat z)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEFV)(ALuint source, ALenum key, const ALfloat *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCEF)(ALuint source, ALenum key, ALfloat *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCE3F)(ALuint source, ALenum key, ALfloat *x, ALfloat *y,
    ALfloat *z) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCEFV)(ALuint source, ALenum key, ALfloat *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEI)(ALuint source, ALenum key, ALint value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCE3I)(ALuint source, ALenum key, ALint x, ALint y, ALint z)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEIV)(ALuint source, ALenum key, const ALint *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCEI)(ALuint source, ALenum key, ALint *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCE3I)(ALuint source, ALenum key, ALint *x, ALint *y, ALint *z)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCEIV)(ALuint source, ALenum key, ALint *values)
    AL_API_NOEXCEPT17;

/* Playback. The sources of one call act on the same sample. */
#ifndef AL_NO_PROTOTYPES
AL_API void AL_APIENTRY alSourcePlay(ALuint source) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourcePlayv(ALsizei count, const ALuint *sources) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourcePause(ALuint source) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourcePausev(ALsizei count, const ALuint *sources) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourceStop(ALuint source) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourceStopv(ALsizei count, const ALuint *sources) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourceRewind(ALuint source) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourceRewindv(ALsizei count, const ALuint *sources) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourceQueueBuffers(ALuint source, ALsizei count, const ALuint *buffers)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourceUnqueueBuffers(ALuint source, ALsizei count, ALuint *buffers)
    AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALSOURCEPLAY)(ALuint source) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEPLAYV)(ALsizei count, const ALuint *sources) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEPAUSE)(ALuint source) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEPAUSEV)(ALsizei count, const ALuint *sources)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCESTOP)(ALuint source) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCESTOPV)(ALsizei count, const ALuint *sources) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEREWIND)(ALuint source) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEREWINDV)(ALsizei count, const ALuint *sources)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEQUEUEBUFFERS)(ALuint source, ALsizei count, const ALuint
    *buffers) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEUNQUEUEBUFFERS)(ALuint source, ALsizei count, ALuint *buffers)
    AL_API_NOEXCEPT17;

#ifdef __cplusplus
}
#endif

#endif

/* The extensions that Roomtone provides. Define AL_ALEXT_PROTOTYPES to call the functions by
 * name, or else look them up with alGetProcAddress. */

#ifndef AL_ALEXT_H
#define AL_ALEXT_H

#include <stdint.h>

#include "al.h"
#include "alc.h"
#include "efx.h"
#include "roomtone.h"

#ifdef __cplusplus
extern "C" {
#endif

/* See efx.h. */
#define ALC_EXT_EFX 1

/* Reads false while no sound reaches the device. */
#define ALC_EXT_disconnect 1
#define ALC_CONNECTED                                  0x313

/* A context that is current for one thread, in place of the process's. */
#define ALC_EXT_thread_local_context 1
#ifdef AL_ALEXT_PROTOTYPES
ALC_API ALCboolean ALC_APIENTRY alcSetThreadContext(ALCcontext *context);
ALC_API ALCcontext* ALC_APIENTRY alcGetThreadContext(void);
#endif
typedef ALCboolean (ALC_APIENTRY *PFNALCSETTHREADCONTEXTPROC)(ALCcontext *context);
typedef ALCcontext* (ALC_APIENTRY *PFNALCGETTHREADCONTEXTPROC)(void);

/* A device that renders into memory. Its contexts must give ALC_FREQUENCY and both formats.
 * Roomtone does not render 6.1. */
#define ALC_SOFT_loopback 1
#define ALC_FORMAT_CHANNELS_SOFT                       0x1990
#define ALC_MONO_SOFT                                  0x1500
#define ALC_STEREO_SOFT                                0x1501
#define ALC_QUAD_SOFT                                  0x1503
#define ALC_5POINT1_SOFT                               0x1504
#define ALC_6POINT1_SOFT                               0x1505
#define ALC_7POINT1_SOFT                               0x1506
#define ALC_FORMAT_TYPE_SOFT                           0x1991
#define ALC_BYTE_SOFT                                  0x1400
#define ALC_UNSIGNED_BYTE_SOFT                         0x1401
#define ALC_SHORT_SOFT                                 0x1402
#define ALC_UNSIGNED_SHORT_SOFT                        0x1403
#define ALC_INT_SOFT                                   0x1404
#define ALC_UNSIGNED_INT_SOFT                          0x1405
#define ALC_FLOAT_SOFT                                 0x1406
#ifdef AL_ALEXT_PROTOTYPES
ALC_API ALCdevice* ALC_APIENTRY alcLoopbackOpenDeviceSOFT(const ALCchar *name);
ALC_API ALCboolean ALC_APIENTRY alcIsRenderFormatSupportedSOFT(ALCdevice *device, ALCsizei rate,
    ALCenum channels, ALCenum type);
ALC_API void ALC_APIENTRY alcRenderSamplesSOFT(ALCdevice *device, ALCvoid *out, ALCsizei frames);
#endif
typedef ALCdevice* (ALC_APIENTRY *LPALCLOOPBACKOPENDEVICESOFT)(const ALCchar *name);
typedef ALCboolean (ALC_APIENTRY *LPALCISRENDERFORMATSUPPORTEDSOFT)(ALCdevice *device, ALCsizei
    rate, ALCenum channels, ALCenum type);
typedef void (ALC_APIENTRY *LPALCRENDERSAMPLESSOFT)(ALCdevice *device, ALCvoid *out, ALCsizei
    frames);

/* Binaural output, and new attributes for a device that is in use. */
#define ALC_SOFT_HRTF 1
#define ALC_HRTF_SOFT                                  0x1992
#define ALC_DONT_CARE_SOFT                             0x0002
#define ALC_HRTF_ID_SOFT                               0x1996
#define ALC_NUM_HRTF_SPECIFIERS_SOFT                   0x1994
#define ALC_HRTF_SPECIFIER_SOFT                        0x1995
#define ALC_HRTF_STATUS_SOFT                           0x1993
#define ALC_HRTF_DISABLED_SOFT                         0x0000
#define ALC_HRTF_ENABLED_SOFT                          0x0001
#define ALC_HRTF_DENIED_SOFT                           0x0002
#define ALC_HRTF_REQUIRED_SOFT                         0x0003
#define ALC_HRTF_HEADPHONES_DETECTED_SOFT              0x0004
#define ALC_HRTF_UNSUPPORTED_FORMAT_SOFT               0x0005
#ifdef AL_ALEXT_PROTOTYPES
ALC_API const ALCchar* ALC_APIENTRY alcGetStringiSOFT(ALCdevice *device, ALCenum key, ALCsizei
    index);
ALC_API ALCboolean ALC_APIENTRY alcResetDeviceSOFT(ALCdevice *device, const ALCint *attributes);
#endif
typedef const ALCchar* (ALC_APIENTRY *LPALCGETSTRINGISOFT)(ALCdevice *device, ALCenum key, ALCsizei
    index);
typedef ALCboolean (ALC_APIENTRY *LPALCRESETDEVICESOFT)(ALCdevice *device, const ALCint
    *attributes);

/* Holds every source of a device. Their states do not change. */
#define ALC_SOFT_pause_device 1
#ifdef AL_ALEXT_PROTOTYPES
ALC_API void ALC_APIENTRY alcDevicePauseSOFT(ALCdevice *device);
ALC_API void ALC_APIENTRY alcDeviceResumeSOFT(ALCdevice *device);
#endif
typedef void (ALC_APIENTRY *LPALCDEVICEPAUSESOFT)(ALCdevice *device);
typedef void (ALC_APIENTRY *LPALCDEVICERESUMESOFT)(ALCdevice *device);

/* Moves a device, with all its objects, to another output. */
#define ALC_SOFT_reopen_device 1
#ifdef AL_ALEXT_PROTOTYPES
ALC_API ALCboolean ALC_APIENTRY alcReopenDeviceSOFT(ALCdevice *device, const ALCchar *name, const
    ALCint *attributes);
#endif
typedef ALCboolean (ALC_APIENTRY *LPALCREOPENDEVICESOFT)(ALCdevice *device, const ALCchar *name,
    const ALCint *attributes);

/* An attribute: whether the output is held within full scale. */
#define ALC_SOFT_output_limiter 1
#define ALC_OUTPUT_LIMITER_SOFT                        0x199A

/* Buffers of floats, where full scale is 1. */
#define AL_EXT_float32 1
#define AL_FORMAT_MONO_FLOAT32                         0x10010
#define AL_FORMAT_STEREO_FLOAT32                       0x10011

/* Buffers of more channels. Samples of 32 bits are floats. */
#define AL_EXT_MCFORMATS 1
#define AL_FORMAT_QUAD8                                0x1204
#define AL_FORMAT_QUAD16                               0x1205
#define AL_FORMAT_QUAD32                               0x1206
#define AL_FORMAT_REAR8                                0x1207
#define AL_FORMAT_REAR16                               0x1208
#define AL_FORMAT_REAR32                               0x1209
#define AL_FORMAT_51CHN8                               0x120A
#define AL_FORMAT_51CHN16                              0x120B
#define AL_FORMAT_51CHN32                              0x120C
#define AL_FORMAT_61CHN8                               0x120D
#define AL_FORMAT_61CHN16                              0x120E
#define AL_FORMAT_61CHN32                              0x120F
#define AL_FORMAT_71CHN8                               0x1210
#define AL_FORMAT_71CHN16                              0x1211
#define AL_FORMAT_71CHN32                              0x1212

/* Once this is enabled, each source follows its own AL_DISTANCE_MODEL. */
#define AL_EXT_source_distance_model 1
#define AL_SOURCE_DISTANCE_MODEL                       0x200

/* Holds back changes of properties, so that they are heard together. */
#define AL_SOFT_deferred_updates 1
#define AL_DEFERRED_UPDATES_SOFT                       0xC002
#ifdef AL_ALEXT_PROTOTYPES
AL_API void AL_APIENTRY alDeferUpdatesSOFT(void);
AL_API void AL_APIENTRY alProcessUpdatesSOFT(void);
#endif
typedef void (AL_APIENTRY *LPALDEFERUPDATESSOFT)(void);
typedef void (AL_APIENTRY *LPALPROCESSUPDATESSOFT)(void);

/* A property of sources: each channel plays on its own speaker, or not at all. */
#define AL_SOFT_direct_channels 1
#define AL_DIRECT_CHANNELS_SOFT                        0x1033

/* A property of buffers: the first frame of the loop, and the one after its last. */
#define AL_SOFT_loop_points 1
#define AL_LOOP_POINTS_SOFT                            0x2015

/* A source's offset together with the output's delay: as frames in 32.32 fixed point and
 * nanoseconds, or both as seconds. */
#define AL_SOFT_source_latency 1
#define AL_SAMPLE_OFFSET_LATENCY_SOFT                  0x1200
#define AL_SEC_OFFSET_LATENCY_SOFT                     0x1201
typedef int64_t ALint64SOFT;
typedef uint64_t ALuint64SOFT;
#ifdef AL_ALEXT_PROTOTYPES
AL_API void AL_APIENTRY alSourcedSOFT(ALuint source, ALenum key, ALdouble value);
AL_API void AL_APIENTRY alSource3dSOFT(ALuint source, ALenum key, ALdouble x, ALdouble y, ALdouble
    z);
AL_API void AL_APIENTRY alSourcedvSOFT(ALuint source, ALenum key, const ALdouble *values);
AL_API void AL_APIENTRY alGetSourcedSOFT(ALuint source, ALenum key, ALdouble *value);
AL_API void AL_APIENTRY alGetSource3dSOFT(ALuint source, ALenum key, ALdouble *x, ALdouble *y,
    ALdouble *z);
AL_API void AL_APIENTRY alGetSourcedvSOFT(ALuint source, ALenum key, ALdouble *values);
AL_API void AL_APIENTRY alSourcei64SOFT(ALuint source, ALenum key, ALint64SOFT value);
AL_API void AL_APIENTRY alSource3i64SOFT(ALuint source, ALenum key, ALint64SOFT x, ALint64SOFT y,
    ALint64SOFT z);
AL_API void AL_APIENTRY alSourcei64vSOFT(ALuint source, ALenum key, const ALint64SOFT *values);
AL_API void AL_APIENTRY alGetSourcei64SOFT(ALuint source, ALenum key, ALint64SOFT *value);
AL_API void AL_APIENTRY alGetSource3i64SOFT(ALuint source, ALenum key, ALint64SOFT *x, ALint64SOFT
    *y, ALint64SOFT *z);
AL_API void AL_APIENTRY alGetSourcei64vSOFT(ALuint source, ALenum key, ALint64SOFT *values);
#endif
typedef void (AL_APIENTRY *LPALSOURCEDSOFT)(ALuint source, ALenum key, ALdouble value);
typedef void (AL_APIENTRY *LPALSOURCE3DSOFT)(ALuint source, ALenum key, ALdouble x, ALdouble y,
    ALdouble z);
typedef void (AL_APIENTRY *LPALSOURCEDVSOFT)(ALuint source, ALenum key, const ALdouble *values);
typedef void (AL_APIENTRY *LPALGETSOURCEDSOFT)(ALuint source, ALenum key, ALdouble *value);
typedef void (AL_APIENTRY *LPALGETSOURCE3DSOFT)(ALuint source, ALenum key, ALdouble *x, ALdouble *y,
    ALdouble *z);
typedef void (AL_APIENTRY *LPALGETSOURCEDVSOFT)(ALuint source, ALenum key, ALdouble *values);
typedef void (AL_APIENTRY *LPALSOURCEI64SOFT)(ALuint source, ALenum key, ALint64SOFT value);
typedef void (AL_APIENTRY *LPALSOURCE3I64SOFT)(ALuint source, ALenum key, ALint64SOFT x, ALint64SOFT
    y, ALint64SOFT z);
typedef void (AL_APIENTRY *LPALSOURCEI64VSOFT)(ALuint source, ALenum key, const ALint64SOFT
    *values);
typedef void (AL_APIENTRY *LPALGETSOURCEI64SOFT)(ALuint source, ALenum key, ALint64SOFT *value);
typedef void (AL_APIENTRY *LPALGETSOURCE3I64SOFT)(ALuint source, ALenum key, ALint64SOFT *x,
    ALint64SOFT *y, ALint64SOFT *z);
typedef void (AL_APIENTRY *LPALGETSOURCEI64VSOFT)(ALuint source, ALenum key, ALint64SOFT *values);

/* A property of sources: whether position counts. With AL_AUTO_SOFT, it does for mono. */
#define AL_SOFT_source_spatialize 1
#define AL_SOURCE_SPATIALIZE_SOFT                      0x1214
#define AL_AUTO_SOFT                                   0x0002

#ifdef __cplusplus
}
#endif

#endif

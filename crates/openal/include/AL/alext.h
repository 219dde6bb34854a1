/* The extensions that Roomtone provides. Define AL_ALEXT_PROTOTYPES to call the functions by
 * name, or else look them up with alGetProcAddress. */

#ifndef AL_ALEXT_H
#define AL_ALEXT_H

#include <stddef.h>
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
ALC_API ALCboolean ALC_APIENTRY alcSetThreadContext(ALCcontext *context) ALC_API_NOEXCEPT;
ALC_API ALCcontext* ALC_APIENTRY alcGetThreadContext(void) ALC_API_NOEXCEPT;
#endif
typedef ALCboolean (ALC_APIENTRY *PFNALCSETTHREADCONTEXTPROC)(ALCcontext *context)
    ALC_API_NOEXCEPT17;
typedef ALCcontext* (ALC_APIENTRY *PFNALCGETTHREADCONTEXTPROC)(void) ALC_API_NOEXCEPT17;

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
ALC_API ALCdevice* ALC_APIENTRY alcLoopbackOpenDeviceSOFT(const ALCchar *name) ALC_API_NOEXCEPT;
ALC_API ALCboolean ALC_APIENTRY alcIsRenderFormatSupportedSOFT(ALCdevice *device, ALCsizei rate,
    ALCenum channels, ALCenum type) ALC_API_NOEXCEPT;
ALC_API void ALC_APIENTRY alcRenderSamplesSOFT(ALCdevice *device, ALCvoid *out, ALCsizei frames)
    ALC_API_NOEXCEPT;
#endif
typedef ALCdevice* (ALC_APIENTRY *LPALCLOOPBACKOPENDEVICESOFT)(const ALCchar *name)
    ALC_API_NOEXCEPT17;
typedef ALCboolean (ALC_APIENTRY *LPALCISRENDERFORMATSUPPORTEDSOFT)(ALCdevice *device, ALCsizei
    rate, ALCenum channels, ALCenum type) ALC_API_NOEXCEPT17;
typedef void (ALC_APIENTRY *LPALCRENDERSAMPLESSOFT)(ALCdevice *device, ALCvoid *out, ALCsizei
    frames) ALC_API_NOEXCEPT17;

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
    index) ALC_API_NOEXCEPT;
ALC_API ALCboolean ALC_APIENTRY alcResetDeviceSOFT(ALCdevice *device, const ALCint *attributes)
    ALC_API_NOEXCEPT;
#endif
typedef const ALCchar* (ALC_APIENTRY *LPALCGETSTRINGISOFT)(ALCdevice *device, ALCenum key, ALCsizei
    index) ALC_API_NOEXCEPT17;
typedef ALCboolean (ALC_APIENTRY *LPALCRESETDEVICESOFT)(ALCdevice *device, const ALCint *attributes)
    ALC_API_NOEXCEPT17;

/* Holds every source of a device. Their states do not change. */
#define ALC_SOFT_pause_device 1
#ifdef AL_ALEXT_PROTOTYPES
ALC_API void ALC_APIENTRY alcDevicePauseSOFT(ALCdevice *device) ALC_API_NOEXCEPT;
ALC_API void ALC_APIENTRY alcDeviceResumeSOFT(ALCdevice *device) ALC_API_NOEXCEPT;
#endif
typedef void (ALC_APIENTRY *LPALCDEVICEPAUSESOFT)(ALCdevice *device) ALC_API_NOEXCEPT17;
typedef void (ALC_APIENTRY *LPALCDEVICERESUMESOFT)(ALCdevice *device) ALC_API_NOEXCEPT17;

/* Moves a device, with all its objects, to another output. */
#define ALC_SOFT_reopen_device 1
#ifdef AL_ALEXT_PROTOTYPES
ALC_API ALCboolean ALC_APIENTRY alcReopenDeviceSOFT(ALCdevice *device, const ALCchar *name, const
    ALCint *attributes) ALC_API_NOEXCEPT;
#endif
typedef ALCboolean (ALC_APIENTRY *LPALCREOPENDEVICESOFT)(ALCdevice *device, const ALCchar *name,
    const ALCint *attributes) ALC_API_NOEXCEPT17;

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
AL_API void AL_APIENTRY alDeferUpdatesSOFT(void) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alProcessUpdatesSOFT(void) AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALDEFERUPDATESSOFT)(void) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALPROCESSUPDATESSOFT)(void) AL_API_NOEXCEPT17;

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
AL_API void AL_APIENTRY alSourcedSOFT(ALuint source, ALenum key, ALdouble value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSource3dSOFT(ALuint source, ALenum key, ALdouble x, ALdouble y, ALdouble
    z) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourcedvSOFT(ALuint source, ALenum key, const ALdouble *values)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSourcedSOFT(ALuint source, ALenum key, ALdouble *value)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSource3dSOFT(ALuint source, ALenum key, ALdouble *x, ALdouble *y,
    ALdouble *z) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSourcedvSOFT(ALuint source, ALenum key, ALdouble *values)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourcei64SOFT(ALuint source, ALenum key, ALint64SOFT value)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSource3i64SOFT(ALuint source, ALenum key, ALint64SOFT x, ALint64SOFT y,
    ALint64SOFT z) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourcei64vSOFT(ALuint source, ALenum key, const ALint64SOFT *values)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSourcei64SOFT(ALuint source, ALenum key, ALint64SOFT *value)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSource3i64SOFT(ALuint source, ALenum key, ALint64SOFT *x, ALint64SOFT
    *y, ALint64SOFT *z) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetSourcei64vSOFT(ALuint source, ALenum key, ALint64SOFT *values)
    AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALSOURCEDSOFT)(ALuint source, ALenum key, ALdouble value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCE3DSOFT)(ALuint source, ALenum key, ALdouble x, ALdouble y,
    ALdouble z) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEDVSOFT)(ALuint source, ALenum key, const ALdouble *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCEDSOFT)(ALuint source, ALenum key, ALdouble *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCE3DSOFT)(ALuint source, ALenum key, ALdouble *x, ALdouble *y,
    ALdouble *z) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCEDVSOFT)(ALuint source, ALenum key, ALdouble *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEI64SOFT)(ALuint source, ALenum key, ALint64SOFT value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCE3I64SOFT)(ALuint source, ALenum key, ALint64SOFT x, ALint64SOFT
    y, ALint64SOFT z) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEI64VSOFT)(ALuint source, ALenum key, const ALint64SOFT *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCEI64SOFT)(ALuint source, ALenum key, ALint64SOFT *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCE3I64SOFT)(ALuint source, ALenum key, ALint64SOFT *x,
    ALint64SOFT *y, ALint64SOFT *z) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETSOURCEI64VSOFT)(ALuint source, ALenum key, ALint64SOFT *values)
    AL_API_NOEXCEPT17;

/* A property of sources: whether position counts. With AL_AUTO_SOFT, it does for mono. */
#define AL_SOFT_source_spatialize 1
#define AL_SOURCE_SPATIALIZE_SOFT                      0x1214
#define AL_AUTO_SOFT                                   0x0002

/* Buffers of doubles, and of G.711 codes. */
#define AL_EXT_double 1
#define AL_EXT_MULAW 1
#define AL_EXT_ALAW 1
#define AL_EXT_MULAW_MCFORMATS 1
#define AL_FORMAT_MONO_DOUBLE_EXT                      0x10012
#define AL_FORMAT_STEREO_DOUBLE_EXT                    0x10013
#define AL_FORMAT_MONO_MULAW_EXT                       0x10014
#define AL_FORMAT_STEREO_MULAW_EXT                     0x10015
#define AL_FORMAT_MONO_ALAW_EXT                        0x10016
#define AL_FORMAT_STEREO_ALAW_EXT                      0x10017
#define AL_FORMAT_MONO_MULAW                           0x10014
#define AL_FORMAT_STEREO_MULAW                         0x10015
#define AL_FORMAT_QUAD_MULAW                           0x10021
#define AL_FORMAT_REAR_MULAW                           0x10022
#define AL_FORMAT_51CHN_MULAW                          0x10023
#define AL_FORMAT_61CHN_MULAW                          0x10024
#define AL_FORMAT_71CHN_MULAW                          0x10025

/* Older names for four channels. */
#define AL_LOKI_quadriphonic 1
#define AL_FORMAT_QUAD8_LOKI                           0x10004
#define AL_FORMAT_QUAD16_LOKI                          0x10005

/* Buffers of ADPCM. The unpack alignment is the frames in a block of the data that a buffer is next
 * given. With 0, that is 65 for IMA4 and 64 for Microsoft's. */
#define AL_EXT_IMA4 1
#define AL_SOFT_MSADPCM 1
#define AL_SOFT_block_alignment 1
#define AL_FORMAT_MONO_IMA4                            0x1300
#define AL_FORMAT_STEREO_IMA4                          0x1301
#define AL_FORMAT_MONO_MSADPCM_SOFT                    0x1302
#define AL_FORMAT_STEREO_MSADPCM_SOFT                  0x1303
#define AL_UNPACK_BLOCK_ALIGNMENT_SOFT                 0x200C
#define AL_PACK_BLOCK_ALIGNMENT_SOFT                   0x200D

/* Buffers of first-order Furse-Malham B-format. A source's AL_ORIENTATION turns them. */
#define AL_EXT_BFORMAT 1
#define AL_EXT_MULAW_BFORMAT 1
#define AL_FORMAT_BFORMAT2D_8                          0x20021
#define AL_FORMAT_BFORMAT2D_16                         0x20022
#define AL_FORMAT_BFORMAT2D_FLOAT32                    0x20023
#define AL_FORMAT_BFORMAT2D_MULAW                      0x10031
#define AL_FORMAT_BFORMAT3D_8                          0x20031
#define AL_FORMAT_BFORMAT3D_16                         0x20032
#define AL_FORMAT_BFORMAT3D_FLOAT32                    0x20033
#define AL_FORMAT_BFORMAT3D_MULAW                      0x10032

/* The length of a buffer, or of all that a source holds. */
#define AL_SOFT_buffer_length_query 1
#define AL_SOFT_source_length 1
#define AL_BYTE_LENGTH_SOFT                            0x2009
#define AL_SAMPLE_LENGTH_SOFT                          0x200A
#define AL_SEC_LENGTH_SOFT                             0x200B

/* A buffer whose samples the mixer's thread asks for. The callback returns how many bytes it wrote,
 * and fewer than it was asked for end the sound. It must not block, or call OpenAL. Once its source
 * has been stopped, it is not called again. */
#define AL_SOFT_callback_buffer 1
#define AL_BUFFER_CALLBACK_FUNCTION_SOFT               0x19A0
#define AL_BUFFER_CALLBACK_USER_PARAM_SOFT             0x19A1
typedef ALsizei (AL_APIENTRY *ALBUFFERCALLBACKTYPESOFT)(ALvoid *user, ALvoid *out, ALsizei bytes)
    AL_API_NOEXCEPT17;
#ifdef AL_ALEXT_PROTOTYPES
AL_API void AL_APIENTRY alBufferCallbackSOFT(ALuint buffer, ALenum format, ALsizei rate,
    ALBUFFERCALLBACKTYPESOFT callback, ALvoid *user) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetBufferPtrSOFT(ALuint buffer, ALenum key, ALvoid **value)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetBuffer3PtrSOFT(ALuint buffer, ALenum key, ALvoid **x, ALvoid **y,
    ALvoid **z) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetBufferPtrvSOFT(ALuint buffer, ALenum key, ALvoid **values)
    AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALBUFFERCALLBACKSOFT)(ALuint buffer, ALenum format, ALsizei rate,
    ALBUFFERCALLBACKTYPESOFT callback, ALvoid *user) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETBUFFERPTRSOFT)(ALuint buffer, ALenum key, ALvoid **value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETBUFFER3PTRSOFT)(ALuint buffer, ALenum key, ALvoid **x, ALvoid **y,
    ALvoid **z) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETBUFFERPTRVSOFT)(ALuint buffer, ALenum key, ALvoid **values)
    AL_API_NOEXCEPT17;

/* Values of AL_DIRECT_CHANNELS_SOFT. With the second, a channel that has no speaker is panned. */
#define AL_SOFT_direct_channels_remix 1
#define AL_DROP_UNMATCHED_SOFT                         0x0001
#define AL_REMIX_UNMATCHED_SOFT                        0x0002

/* A property of sources: a size, which widens the sound as it comes near. */
#define AL_EXT_SOURCE_RADIUS 1
#define AL_SOURCE_RADIUS                               0x1031

/* A property of sources: the azimuths of a stereo buffer's two channels, in radians to the left. */
#define AL_EXT_STEREO_ANGLES 1
#define AL_STEREO_ANGLES                               0x1030

/* The most that any gain may come to. */
#define AL_SOFT_gain_clamp_ex 1
#define AL_GAIN_LIMIT_SOFT                             0x200E

/* The choice of a source's resampler. Roomtone has one. */
#define AL_SOFT_source_resampler 1
#define AL_NUM_RESAMPLERS_SOFT                         0x1210
#define AL_DEFAULT_RESAMPLER_SOFT                      0x1211
#define AL_SOURCE_RESAMPLER_SOFT                       0x1212
#define AL_RESAMPLER_NAME_SOFT                         0x1213
#ifdef AL_ALEXT_PROTOTYPES
AL_API const ALchar* AL_APIENTRY alGetStringiSOFT(ALenum key, ALsizei index) AL_API_NOEXCEPT;
#endif
typedef const ALchar* (AL_APIENTRY *LPALGETSTRINGISOFT)(ALenum key, ALsizei index)
    AL_API_NOEXCEPT17;

/* The nanoseconds that a device has mixed, and the output's delay. A source's offset comes with the
 * clock as it does with the latency. */
#define ALC_SOFT_device_clock 1
#define ALC_DEVICE_CLOCK_SOFT                          0x1600
#define ALC_DEVICE_LATENCY_SOFT                        0x1601
#define ALC_DEVICE_CLOCK_LATENCY_SOFT                  0x1602
#define AL_SAMPLE_OFFSET_CLOCK_SOFT                    0x1202
#define AL_SEC_OFFSET_CLOCK_SOFT                       0x1203
typedef int64_t ALCint64SOFT;
typedef uint64_t ALCuint64SOFT;
#ifdef AL_ALEXT_PROTOTYPES
ALC_API void ALC_APIENTRY alcGetInteger64vSOFT(ALCdevice *device, ALCenum key, ALsizei room,
    ALCint64SOFT *values) ALC_API_NOEXCEPT;
#endif
typedef void (ALC_APIENTRY *LPALCGETINTEGER64VSOFT)(ALCdevice *device, ALCenum key, ALsizei room,
    ALCint64SOFT *values) ALC_API_NOEXCEPT17;

/* Starts sources at a time on that clock. A negative offset delays a start too. */
#define AL_SOFT_source_start_delay 1
#ifdef AL_ALEXT_PROTOTYPES
AL_API void AL_APIENTRY alSourcePlayAtTimeSOFT(ALuint source, ALint64SOFT time) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alSourcePlayAtTimevSOFT(ALsizei count, const ALuint *sources, ALint64SOFT
    time) AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALSOURCEPLAYATTIMESOFT)(ALuint source, ALint64SOFT time)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALSOURCEPLAYATTIMEVSOFT)(ALsizei count, const ALuint *sources,
    ALint64SOFT time) AL_API_NOEXCEPT17;

/* A property of slots: another slot that takes its output, or 0. */
#define AL_SOFT_effect_target 1
#define AL_EFFECTSLOT_TARGET_SOFT                      0x199C

/* Effects that play on the subwoofer, and on the centre speaker. */
#define ALC_EXT_DEDICATED 1
#define AL_EFFECT_DEDICATED_LOW_FREQUENCY_EFFECT       0x9000
#define AL_EFFECT_DEDICATED_DIALOGUE                   0x9001
#define AL_DEDICATED_GAIN                              0x0001

/* An attribute: the speakers, or ALC_MONO_SOFT, ALC_STEREO_SOFT or ALC_QUAD_SOFT. It reads as what
 * the device has. UHJ gives plain stereo, and 6.1 gives 5.1. */
#define ALC_SOFT_output_mode 1
#define ALC_OUTPUT_MODE_SOFT                           0x19AC
#define ALC_ANY_SOFT                                   0x19AD
#define ALC_STEREO_BASIC_SOFT                          0x19AE
#define ALC_STEREO_UHJ_SOFT                            0x19AF
#define ALC_STEREO_HRTF_SOFT                           0x19B2
#define ALC_SURROUND_5_1_SOFT                          0x1504
#define ALC_SURROUND_6_1_SOFT                          0x1505
#define ALC_SURROUND_7_1_SOFT                          0x1506

/* A loopback device that renders B-format, which must give all three attributes. The order is 1. */
#define ALC_SOFT_loopback_bformat 1
#define ALC_BFORMAT3D_SOFT                             0x1507
#define ALC_AMBISONIC_LAYOUT_SOFT                      0x1997
#define ALC_AMBISONIC_SCALING_SOFT                     0x1998
#define ALC_AMBISONIC_ORDER_SOFT                       0x1999
#define ALC_MAX_AMBISONIC_ORDER_SOFT                   0x199B
#define ALC_FUMA_SOFT                                  0x0000
#define ALC_ACN_SOFT                                   0x0001
#define ALC_SN3D_SOFT                                  0x0001
#define ALC_N3D_SOFT                                   0x0002

/* A context's events, on a thread of their own. The object is a source, and the value is its new
 * state or a count of buffers. The callback may call OpenAL. */
#define AL_SOFT_events 1
#define AL_EVENT_CALLBACK_FUNCTION_SOFT                0x19A2
#define AL_EVENT_CALLBACK_USER_PARAM_SOFT              0x19A3
#define AL_EVENT_TYPE_BUFFER_COMPLETED_SOFT            0x19A4
#define AL_EVENT_TYPE_SOURCE_STATE_CHANGED_SOFT        0x19A5
#define AL_EVENT_TYPE_DISCONNECTED_SOFT                0x19A6
typedef void (AL_APIENTRY *ALEVENTPROCSOFT)(ALenum type, ALuint object, ALuint value, ALsizei
    length, const ALchar *message, void *user) AL_API_NOEXCEPT17;
#ifdef AL_ALEXT_PROTOTYPES
AL_API void AL_APIENTRY alEventControlSOFT(ALsizei count, const ALenum *types, ALboolean enable)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alEventCallbackSOFT(ALEVENTPROCSOFT callback, void *user) AL_API_NOEXCEPT;
AL_API void* AL_APIENTRY alGetPointerSOFT(ALenum key) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetPointervSOFT(ALenum key, void **values) AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALEVENTCONTROLSOFT)(ALsizei count, const ALenum *types, ALboolean
    enable) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALEVENTCALLBACKSOFT)(ALEVENTPROCSOFT callback, void *user)
    AL_API_NOEXCEPT17;
typedef void* (AL_APIENTRY *LPALGETPOINTERSOFT)(ALenum key) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETPOINTERVSOFT)(ALenum key, void **values) AL_API_NOEXCEPT17;

/* Changes to the system's devices, which are found within half a second. The device is NULL. */
#define ALC_SOFT_system_events 1
#define ALC_PLAYBACK_DEVICE_SOFT                       0x19D4
#define ALC_CAPTURE_DEVICE_SOFT                        0x19D5
#define ALC_EVENT_TYPE_DEFAULT_DEVICE_CHANGED_SOFT     0x19D6
#define ALC_EVENT_TYPE_DEVICE_ADDED_SOFT               0x19D7
#define ALC_EVENT_TYPE_DEVICE_REMOVED_SOFT             0x19D8
#define ALC_EVENT_SUPPORTED_SOFT                       0x19D9
#define ALC_EVENT_NOT_SUPPORTED_SOFT                   0x19DA
typedef void (ALC_APIENTRY *ALCEVENTPROCTYPESOFT)(ALCenum type, ALCenum direction, ALCdevice
    *device, ALCsizei length, const ALCchar *message, void *user) ALC_API_NOEXCEPT17;
#ifdef AL_ALEXT_PROTOTYPES
ALC_API ALCenum ALC_APIENTRY alcEventIsSupportedSOFT(ALCenum type, ALCenum direction)
    ALC_API_NOEXCEPT;
ALC_API ALCboolean ALC_APIENTRY alcEventControlSOFT(ALCsizei count, const ALCenum *types, ALCboolean
    enable) ALC_API_NOEXCEPT;
ALC_API void ALC_APIENTRY alcEventCallbackSOFT(ALCEVENTPROCTYPESOFT callback, void *user)
    ALC_API_NOEXCEPT;
#endif
typedef ALCenum (ALC_APIENTRY *LPALCEVENTISSUPPORTEDSOFT)(ALCenum type, ALCenum direction)
    ALC_API_NOEXCEPT17;
typedef ALCboolean (ALC_APIENTRY *LPALCEVENTCONTROLSOFT)(ALCsizei count, const ALCenum *types,
    ALCboolean enable) ALC_API_NOEXCEPT17;
typedef void (ALC_APIENTRY *LPALCEVENTCALLBACKSOFT)(ALCEVENTPROCTYPESOFT callback, void *user)
    ALC_API_NOEXCEPT17;

#ifdef __cplusplus
}
#endif

#include "alext-absent.h"

#endif

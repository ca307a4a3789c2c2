/* The writers that formats.c lists. */
#ifndef SYMSIFT_RENDER_WRITERS_H
#define SYMSIFT_RENDER_WRITERS_H

#include "render/formats.h"

DocumentWriter text_write, markdown_write, html_write, github_write;
ResultWriter json_write, csv_write, annotate_write, folded_write;

#define MARKDOWN_MARKER "<!-- symsift -->"
#define HTML_DOCTYPE "<!DOCTYPE html>"
#define CSV_HEADER                                                                                 \
    "scenario,label,name,base_name,file,delta,real,noise,match,noise_kind,rules,reason,grade,"     \
    "presumed,event,base_scenario,drift,base_runs,candidate_runs,resolution,needs_more_runs,low,"  \
    "high,gate\n"

#endif

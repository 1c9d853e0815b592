<?xml version="1.0" encoding="UTF-8"?>
<!-- RedjayExtension adds this archive's beans, so that they exist once, with or without discovery. -->
<beans xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0" bean-discovery-mode="none"/>

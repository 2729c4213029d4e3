# docker build -t loombench .
FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --quiet package -Dmaven.test.skip=true

FROM eclipse-temurin:25-jre
COPY --from=build /source/target/loombench.jar /opt/loombench/loombench.jar
COPY --from=build /source/target/lib /opt/loombench/lib
RUN useradd --uid 10001 --user-group loombench && install -d -o loombench -g loombench /results
# Java's own default is a quarter of the container's memory.
ENV JAVA_TOOL_OPTIONS=-XX:MaxRAMPercentage=70
USER 10001
WORKDIR /results
ENTRYPOINT ["java", "-jar", "/opt/loombench/loombench.jar"]
